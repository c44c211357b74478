"""`python -m cogs.locales` writes the template again, from the source."""

import argparse

from cogs import locales
from cogs.locales import checks
from cogs.locales.template import TEMPLATE, Untranslatable, extract, render


def _write_template() -> None:
    try:
        catalogue = extract()
    except Untranslatable as fault:
        raise SystemExit(str(fault)) from None
    TEMPLATE.write_text(render(catalogue), "utf-8", newline="\n")
    print(f"Wrote {len(catalogue):,} messages to {TEMPLATE}.")


def _check_catalogues() -> bool:
    sound = True
    for code in locales.available()[1:]:
        messages, missing, unused, faults = checks.report(locales.FOLDER / f"{code}.po", TEMPLATE)
        print(f"{code}: {missing:,} of {messages:,} missing, {unused:,} no longer used")
        for fault in faults:
            print(f"  {fault}")
        sound = sound and not faults
    return sound


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m cogs.locales", description="Write the template.")
    parser.add_argument("--check", action="store_true", help="report on each catalogue instead")
    if parser.parse_args().check:
        raise SystemExit(not _check_catalogues())
    _write_template()
