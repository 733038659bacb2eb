"""No habit of guessing does well at the built-in lessons' choices."""

from collections import Counter

from solar.scenarios import built_in_listings
from solar.scenarios.builtin import built_in_document

QUESTIONS = [
    question
    for listing in built_in_listings()
    if listing.level
    for step in built_in_document(listing.name)["lesson"]["steps"]
    for question in step.get("questions", [])
    if "choices" in question
]


def test_no_place_in_the_list_is_usually_right():
    places = Counter(one["choices"].index(one["answer"]) for one in QUESTIONS)
    assert max(places.values()) < 0.4 * len(QUESTIONS)


def test_no_right_choice_stands_out_by_its_length():
    def lead(one):
        return len(one["answer"]) - max(len(choice) for choice in one["choices"] if choice != one["answer"])

    assert [one["answer"] for one in QUESTIONS if lead(one) > 5] == []
