import pytest

from solar.scenarios import load_scenario


@pytest.fixture(scope="session")
def load_text(tmp_path_factory):
    """Save text (or bytes) as a file, and load it."""
    folder = tmp_path_factory.mktemp("files")

    def load(content, name="bodies.csv", **options):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_scenario(folder / name, **options)

    return load
