"""The program that reads an untrusted ELF file, in the sandbox. It prints its `Image` as JSON.

Its arguments are the file, and then where Python finds its packages.
"""

import json
import sys
from pathlib import Path


def main() -> None:
    sys.path[:0] = sys.argv[2:]
    from isebench_worker.build.elf import parse_image

    try:
        image = parse_image(Path(sys.argv[1]).read_bytes())
    except Exception as error:
        sys.exit(str(error) or type(error).__name__)
    print(json.dumps(image, default=vars))


if __name__ == "__main__":
    main()
