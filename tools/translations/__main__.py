import argparse
import sys

from tools.translations import catalogues
from tools.translations.extraction import Untranslatable, template


def main() -> int:
    parser = argparse.ArgumentParser("python -m tools.translations")
    parser.add_argument(
        "job",
        choices=("update", "check"),
        help="update brings each .po in step with the code and compiles it; both report faults",
    )
    parser.add_argument("languages", nargs="*", help="codes such as de; by default, all there are")
    arguments = parser.parse_args()
    try:
        english = template()
    except Untranslatable as fault:
        print(fault, file=sys.stderr)
        return 1
    faulty = False
    for language in arguments.languages or catalogues.present():
        po = catalogues.po_file(language)
        if arguments.job == "update":
            catalogues.write(po, catalogues.updated(po, english))
        elif not po.exists():
            parser.error(f"there is no catalogue for {language}; update starts one")
        problems = list(catalogues.problems(po, english))
        for problem in problems:
            print(f"{language}: {problem}")
        print(f"{language}: {len(english)} messages, {len(problems)} problems")
        faulty |= bool(problems)
    return int(faulty)


if __name__ == "__main__":
    sys.exit(main())
