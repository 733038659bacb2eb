import pytest

from solar.ui.browser import FileBrowser


@pytest.fixture
def browse(user_of, tmp_path):
    (tmp_path / "Year 10").mkdir()
    for name in ("Year 10/moon.DAT", "old.dat", "photo.png", ".secret.dat"):
        (tmp_path / name).touch()

    def show(purpose):
        user = user_of(lambda form: None)
        user.chosen = []
        FileBrowser(user.gui, purpose, tmp_path, user.chosen.append, [".dat"]).show("Files")
        user.frame()
        return user

    return show


def test_only_folders_and_files_of_the_right_kind_are_listed(browse):
    assert {"Year 10", "old.dat", "photo.png", ".secret.dat"} & set(browse("open").labels()) == {
        "Year 10",
        "old.dat",
    }


def test_a_double_click_enters_a_folder_or_opens_a_file(browse, tmp_path):
    user = browse("open")
    for label in ("Year 10", "moon.DAT"):
        user.click(label)
        user.drag(user.find(label).rect.center, clicks=2)
    assert user.chosen == [tmp_path / "Year 10" / "moon.DAT"]


def test_saving_adds_the_suffix_and_asks_before_replacing(browse, tmp_path):
    user = browse("save")
    user.type("old")
    user.press("return")
    assert user.chosen == []
    user.click("Replace")
    assert user.chosen == [tmp_path / "old.dat"]


@pytest.mark.parametrize(
    ("purpose", "name"), [("open", "absent.dat"), ("open", "x" * 300), ("save", "a?b"), ("save", " ")]
)
def test_a_bad_name_is_explained_and_the_dialog_stays(browse, purpose, name):
    user = browse(purpose)
    user.enter("Name", name)
    assert user.chosen == []
    assert user.gui.popups.dialog
    assert user.gui.popups.toasts[0][0].ink == "error"


def test_a_new_folder_can_be_chosen_by_typing_it(browse, tmp_path):
    user = browse("folder")
    user.enter("Folder", "results")
    user.click("Use this folder")
    assert user.chosen == [tmp_path / "results"]
