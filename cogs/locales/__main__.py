"""`python -m cogs.locales` writes the template again, from the source."""

from cogs.locales.template import TEMPLATE, Untranslatable, extract, render

if __name__ == "__main__":
    try:
        catalogue = extract()
    except Untranslatable as fault:
        raise SystemExit(str(fault)) from None
    TEMPLATE.write_text(render(catalogue), "utf-8", newline="\n")
    print(f"Wrote {len(catalogue):,} messages to {TEMPLATE}.")
