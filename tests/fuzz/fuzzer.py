"""One target under libFuzzer, which ends the process. Run it through `python -m tests.fuzz`."""

import hashlib
import sys
import time
from contextlib import closing, nullcontext
from pathlib import Path
from random import Random

import atheris

from tests.fuzz import COVERS, target
from tests.fuzz.mutating import reshaped, stretched


def main(name, folder, *flags):
    with atheris.instrument_imports(include=COVERS[name]):
        reader = target(name)
    folder = Path(folder)
    (corpus := folder / "corpus").mkdir(exist_ok=True)
    for seed in reader.seeds():
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    words = sorted({word.encode() for word in reader.words() if 0 < len(word.encode()) <= 64})
    lines = ('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in words)
    (folder / "words").write_text("".join(lines))
    # What is loaded on first use is no input's fault.
    for seed in reader.seeds():
        reader.read(seed)
    slowest, prepare = 0, getattr(reader, "prepare", lambda: None)

    def read(data):
        nonlocal slowest
        prepare()
        began = time.process_time()
        reader.read(data)
        if (took := time.process_time() - began) > slowest:
            slowest = took
            (folder / "slowest").write_bytes(data)
            print(f"slowest: {took * 1000:.0f} ms of CPU", flush=True)

    flags += (f"-dict={folder / 'words'}", f"-artifact_prefix={folder}/", "-print_final_stats=1")
    flags += (f"-max_len={reader.LONGEST}", "-len_control=0")
    atheris.Setup([sys.argv[0], str(corpus), *flags], read, custom_mutator=mutator(reader))
    # Its threads would keep the process alive after a fault.
    with closing(reader) if hasattr(reader, "close") else nullcontext():
        atheris.Fuzz()


def mutator(reader):
    words, is_json = reader.words(), getattr(reader, "IS_JSON", False)

    def mutate(data, most, seed):
        rng = Random(seed)
        if (luck := rng.random()) < 0.02:
            return stretched(data, most, rng)[:most]
        if is_json and luck < 0.7 and (changed := reshaped(data, words, rng)):
            return changed[:most]
        # Left to itself it would soon fill the room, and long inputs are slow.
        return atheris.Mutate(data, min(most, len(data) + 64))

    return mutate


if __name__ == "__main__":
    main(*sys.argv[1:])
