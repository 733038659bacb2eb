import ast
import re
import subprocess
import zipfile

from bundle.downloads import PACKAGE_PINS, PYTHON_PINS, UNDER_LGPL, read_pins
from bundle.folders import SOURCES, ZIP, files_in
from bundle.program import PYTHON
from bundle.runtime import NEED_NO_LICENCE
from bundle.tests.user import succeed

PART_OF_WINDOWS = """
    advapi32 bcrypt comctl32 crypt32 gdi32 imm32 iphlpapi kernel32 mf mfplat mfreadwrite msvcrt ntdll ole32
    oleaut32 propsys psapi rpcrt4 setupapi shell32 shlwapi user32 usp10 version winmm ws2_32
"""
# Each has been looked at, and is covered by licences/Read me.txt or by its package's licence.
LIBRARIES = """
    ffi libbz libexpat libjpeg liblzma libpng libscipy_openblas llvmlite msvcp python sdl sdl2_image sdl2_ttf
    vcruntime zlib
"""
FONTS = "cm DejaVu LastResort STIX"


def test_the_zip_is_at_most_100_mb():
    assert ZIP.stat().st_size <= 100e6


def test_every_library_that_is_linked_to_is_shipped_or_part_of_windows(unzipped):
    """Wine has a C++ runtime of its own, so running there would not show that one was missing."""
    binaries = [path for path in files_in(unzipped) if path.suffix in (".exe", ".com", ".dll", ".pyd")]
    headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", *binaries], errors="replace")
    needed = {name.lower() for name in re.findall(r"DLL Name: (?!api-ms-win-)(.*)\.dll", headers, re.I)}
    assert "msvcp140" in needed
    assert needed - {path.stem.lower() for path in binaries} - set(PART_OF_WINDOWS.split()) == set()


def test_nothing_that_solar_imports_has_been_left_out(unzipped):
    nodes = [
        node
        for path in (unzipped / "program/solar").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    imports = {ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)}
    outside = sorted(
        line for line in imports if not re.match(r"\w+ (solar|solar_kernels|__future__|_typeshed)\b", line)
    )
    assert "import numba" in outside
    succeed(unzipped / "runtime" / "python.exe", "-c", "\n".join(outside))


def test_no_two_names_differ_only_in_case_and_none_is_long(unzipped):
    names = [str(path.relative_to(unzipped)).lower() for path in unzipped.rglob("*")]
    assert len(set(names)) == len(names)
    assert max(map(len, names)) < 130  # half of Windows' limit on a path


def test_every_package_has_its_licence(unzipped):
    folders = {path.parent.name for path in files_in(unzipped / "licences") if path.stat().st_size > 200}
    licensed = {name.lower().replace("_", "-") for name in folders}
    pins = [re.split("=+", pin)[:2] for pin in read_pins(PACKAGE_PINS) + read_pins(PYTHON_PINS)]
    shipped = {f"{name}-{version}".replace("_", "-") for name, version in pins if name not in NEED_NO_LICENCE}
    assert shipped <= licensed


def test_no_licence_forbids_passing_it_on(unzipped):
    forbids = re.compile(r"share, publish, rent|non-?commercial (use|purposes) only|BY-NC|Hipparcos", re.I)
    notices = [*files_in(unzipped / "licences"), unzipped / "program/data/README.md"]
    assert [path.name for path in notices if forbids.search(path.read_text("latin-1"))] == []


def test_no_library_or_font_is_shipped_whose_licence_has_not_been_read(unzipped):
    libraries = {
        re.sub(r"(\d*|\d+_\d?)(-.*)?$", "", path.stem, count=1).lower() for path in unzipped.rglob("*.dll")
    }
    assert libraries == set(LIBRARIES.split())
    fonts = [path.name for path in files_in(unzipped) if path.suffix in (".ttf", ".otf", ".ttc", ".afm")]
    assert [name for name in fonts if not name.startswith(tuple(FONTS.split()))] == []


def test_whatever_is_under_the_lgpl_or_the_mpl_has_its_source(unzipped):
    def naming(pattern):
        paths = [path for path in unzipped.glob("licences/*/*") if re.search(pattern, path.read_bytes())]
        return {path.parent.name.replace("_", "-") for path in paths}

    with zipfile.ZipFile(SOURCES) as archive:
        sources = {name.removesuffix(".tar.gz").replace("_", "-") for name in archive.namelist()}
    assert len(sources) == len(UNDER_LGPL)
    assert naming(rb"LGPL(?!v2)|LESSER GENERAL") == sources  # xz's text says LGPLv2.1 of tools that we lack
    assert (unzipped / "runtime/Lib/site-packages/tqdm/std.py").exists()


def test_windows_finds_an_icon_in_the_program(unzipped):
    code = "import ctypes, sys; print(ctypes.windll.shell32.ExtractIconExW(sys.argv[1], -1, None, None, 0))"
    assert succeed(PYTHON, "-c", code, unzipped / "Solar.exe").strip() == "1"
