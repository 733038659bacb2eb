"""These try the zip and the installer in dist, under Wine: `.ci/windows try`."""

import shutil
import zipfile

import pytest

from bundle import wine
from bundle.folders import ZIP, emptied, link_tree
from bundle.tests.user import RESULTS, STATE, contents


@pytest.fixture(scope="session")
def windows():
    with wine.session():
        yield


@pytest.fixture(scope="session")
def unzipped(windows):
    """The bundle as on a school's share: read-only, at a path with spaces and accents."""
    share = emptied(wine.DRIVE_C / "École de Łódź")
    with zipfile.ZipFile(ZIP) as archive:
        archive.extractall(share)
    before, paths = contents(share), list(share.rglob("*"))
    for path in paths:
        path.chmod(0o555)
    yield share / "Solar"
    for path in paths:
        path.chmod(0o755)
    assert contents(share) == before


@pytest.fixture
def work(windows):
    """An empty folder, belonging to a pupil who has never run Solar."""
    for folder in (RESULTS, STATE):
        shutil.rmtree(folder, ignore_errors=True)
    return emptied(wine.DRIVE_C / "Zoë's work")


@pytest.fixture
def spare(unzipped, work):
    """A copy of the bundle, from which a test may remove files."""
    link_tree(unzipped, work / "Solar")
    for folder in (work / "Solar").glob("**/"):
        folder.chmod(0o755)
    return work / "Solar"
