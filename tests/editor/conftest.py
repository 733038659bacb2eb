from solar.editor.draft import Draft


def blank_draft():
    steps = [{"title": "First step"}]
    return Draft.from_document({"name": "My lesson", "base": "solar-system", "lesson": {"steps": steps}})
