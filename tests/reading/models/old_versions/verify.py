"""Replays recorded models, then rewrites the table of verified classes and the fixtures.

python -m tests.reading.models.old_versions.verify FOLDER
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

from explain_core.reading.models import verified

from .record import STACKS
from .replay import class_names, recorded, replay, write_fixtures


def verify(folder):
    matched, failed, kept = defaultdict(list), defaultdict(set), {}
    for version in STACKS:
        files = list(recorded(folder / f"{version}.tar.xz"))
        for name, data, record in files:
            try:
                classes = class_names(replay(data, record).content)
            except Exception as error:
                cause = " ".join(repr(error.__cause__ or error).split())[:170]
                print(version, name, cause)
                failed[name.partition("-")[0]].add(version)
                continue
            kept[f"{version}/{name}"] = data, record
            for each in classes:
                matched[each].append(version)
        print(f"{version}: {sum(name.startswith(f'{version}/') for name in kept)} of {len(files)} match")
    # One failure outweighs any number of matches.
    table = {
        name: " ".join(version for version in STACKS if version in set(versions) - failed[name])
        for name, versions in sorted(matched.items())
    }
    verified.TABLE.write_text(json.dumps(table, indent=0) + "\n")
    write_fixtures(kept)
    return any(failed.values())


if __name__ == "__main__":
    sys.exit(verify(Path(sys.argv[1])))
