"""Build Solar for Windows, and test it under Wine. With no stage named, all of them run, in order."""

import argparse
import subprocess
import sys
import time

from bundle import downloads, packing, program, suite, wine
from bundle.folders import RECIPE


def assemble(_: list[str]) -> None:
    downloads.check_pins()
    with wine.session():
        program.assemble()


def try_bundle(options: list[str]) -> None:
    subprocess.run([sys.executable, "-m", "pytest", RECIPE / "tests", *options], check=True)


def run_suite(options: list[str]) -> None:
    with wine.session():
        suite.run(options or ["-q", "-n", "auto", "--dist", "worksteal"])


STAGES = {
    "assemble": assemble,
    "zip": lambda _: packing.write_zip(),
    "installer": lambda _: packing.write_installer(),
    "try": try_bundle,
    "suite": run_suite,
}


def main(arguments: list[str]) -> None:
    split = arguments.index("--") if "--" in arguments else len(arguments)
    usage = f".ci/windows [{'] ['.join(STAGES)}] [-- pytest's options]"
    parser = argparse.ArgumentParser(usage=usage, description=__doc__)
    parser.add_argument("stages", nargs="*", help=argparse.SUPPRESS)
    stages = parser.parse_args(arguments[:split]).stages or list(STAGES)
    if unknown := set(stages).difference(STAGES):
        parser.error(f"no such stage: {', '.join(unknown)}")
    began = time.monotonic()
    for stage in stages:
        print(f"\n== {stage} (at {time.monotonic() - began:.0f} s)", flush=True)
        try:
            STAGES[stage](arguments[split + 1 :])
        except subprocess.CalledProcessError as error:
            sys.exit(f"\n== FAILED: {error}")
    print(f"\n== Passed (at {time.monotonic() - began:.0f} s)")


if __name__ == "__main__":
    main(sys.argv[1:])
