"""Kill the server with SIGKILL while players log and import, and check everything after each.

python -m benchmarks.hosting.kills [--kills 50]
"""

import argparse
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

from django.db import connection

from benchmarks.hosting.browsers import NO_ANSWER
from benchmarks.hosting.diaries import Diary, DiaryEntry
from benchmarks.hosting.sites import POSTGRESQL, conditions, new_site
from benchmarks.scorecard import Scorecard
from pokerroll.backups.files import damage_in

WRITERS, FILE_ROWS = 3, 1000
KILLS_AN_IMPORTER = 5


def keep_logging(diary: Diary, port: int) -> None:
    with suppress(*NO_ANSWER):
        while diary.send(port, entry := diary.new_entry()):
            assert entry.confirmed


def finish_import(diary: Diary, port: int, entry: DiaryEntry) -> float | None:
    with suppress(*NO_ANSWER):
        reply = diary.send(port, entry)
        assert entry.confirmed, reply.status
        return reply.seconds
    return None


def main(kills: int) -> None:
    random, seen, faults = Random(1), Counter[str](), Counter[str]()
    with ThreadPoolExecutor(WRITERS + 1) as pool, new_site() as site:
        writers, importers = [Diary(number) for number in range(WRITERS)], list[Diary]()
        server = site.serve()
        for kill in range(kills):
            if kill % KILLS_AN_IMPORTER == 0:
                importers.append(importer := Diary(WRITERS + len(importers)))
            connection.close()  # so that the next server is the one to recover the database
            logging = [pool.submit(keep_logging, diary, server.port) for diary in writers]
            # Time one whole import, so that the kills can be spread over the next one's length.
            usual = finish_import(importer, server.port, importer.new_file(server.port, FILE_ROWS))
            file = importer.new_file(server.port, FILE_ROWS)
            importing = pool.submit(finish_import, importer, server.port, file)
            time.sleep(random.uniform(0.1, 1.1) * (usual or 0))
            server.kill()
            for future in logging:
                future.result()
            importing.result()

            server = site.serve()
            for diary in (*writers, importer):
                faults.update(diary.faults(server.port))
            if not file.confirmed:
                seen["files wholly in" if importer.stored()[file.mark] else "files wholly out"] += 1
            for diary in writers:
                cut_off = diary.entries[-1]
                seen["entries in" if diary.stored()[cut_off.mark] else "entries out"] += 1
                diary.send(server.port, cut_off)  # retry, as its player would
                assert cut_off.confirmed
            print(f"Kill {kill + 1}: {faults.total()} faults so far.", file=sys.stderr)
        for diary in (*writers, *importers):
            faults.update(diary.faults(server.port))
        server.kill()
        if not POSTGRESQL:
            faults["damaged database"] += bool(damage_in(site.folder / "pokerroll.sqlite3"))

    card = Scorecard()
    card.table(f"{kills} kills: {conditions()}", "Count")
    for name, diaries in (("entries", writers), (f"imports of {FILE_ROWS:,} rows", importers)):
        count = sum(entry.confirmed for diary in diaries for entry in diary.entries)
        card.row(f"Confirmed {name}", f"{count:,}", met=count > 0)
    for name, count in sorted(seen.items()):
        card.row(f"Cut off with no answer: {name}", f"{count:,}")
    for name, count in faults.items():
        card.row(name.capitalize(), str(count), met=not count)
    card.finish()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--kills", type=int, default=50)
    main(**vars(parser.parse_args()))
