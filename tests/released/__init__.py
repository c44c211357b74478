"""What each release offered to programs and people, which every later version must still offer."""

import subprocess
import sys
from pathlib import Path

import tests

COMMITS = {
    "1.0": "ad6fc3b70154a65ec2d0db7f92f9bda6fc7d742b",
    "1.1": "1a9bef277a239af38ca16dd305c92ebf5a0c5e6c",
}
PACKAGES = ("bot", "cogs", "rules", "storage")


def use_release(version, checkout):
    """From now on, import the product and its tests from a clean checkout of a release."""
    checkout = Path(checkout).resolve()

    def git(*arguments):
        command = ["git", "--no-optional-locks", "-C", checkout, *arguments]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.stdout.strip() if done.returncode == 0 else None

    if version not in COMMITS:
        sys.exit(f"{version} is not a release. These are: {', '.join(COMMITS)}.")
    if git("rev-parse", "--show-prefix") != "" or git("rev-parse", "HEAD") != COMMITS[version]:
        sys.exit(f"{checkout} is not a checkout of {version}, which is commit {COMMITS[version]}.")
    if changed := git("status", "--porcelain", "--", *PACKAGES, "tests"):
        sys.exit(f"{checkout} differs from {version}:\n{changed}")
    if loaded := [name for name in PACKAGES if name in sys.modules]:
        sys.exit(f"Too late to use {version}: {loaded[0]} is already imported.")
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(checkout))
    tests.__path__.insert(0, str(checkout / "tests"))


def path_of(version, part):
    return Path(__file__).with_name(version) / f"{part}.txt"


def read(version, part):
    """A snapshot is headings, each with indented lines under it."""
    sections = {}
    for line in path_of(version, part).read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            next(reversed(sections.values())).append(line.strip())
        else:
            sections[line] = []
    return sections


def write(version, part, sections):
    text = "".join(
        f"{heading}\n" + "".join(f"  {line}\n" for line in lines)
        for heading, lines in sections.items()
    )
    path_of(version, part).parent.mkdir(exist_ok=True)
    path_of(version, part).write_text(text, encoding="utf-8", newline="\n")
