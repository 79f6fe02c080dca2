"""A .why file becomes a document. No model is loaded here."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ...study import Study
from ...workspace import Workspace
from .archive import Archive, reading
from .checks import check_document
from .codec import Decoder
from .document import Document
from .packed import ABSENCES, ROLES, Connection, Packed, PackedRecipe

WORK, RESULTS, ARRAYS = "work.json", "results.json", "arrays.bin"


def read_document(path: Path) -> Document:
    with reading(path):
        archive = Archive(path)
        decoder, work = Decoder(archive.read(ARRAYS)), archive.json(WORK)
        studies = tuple(
            _study(decoder, saved, _parts(archive, entry))
            for saved, entry in zip(work["studies"], archive.manifest["models"], strict=True)
        )
        for study, results in zip(studies, archive.json(RESULTS), strict=True):
            _restore(decoder, study, results)
        document = Document(
            Workspace(studies, **decoder.fields(work["workspace"])),
            decoder.decode(work["selection"]),
            decoder.decode(work["layout"]),
            archive.manifest["kind"] == "delivery",
        )
        check_document(document)
        return document


def _parts(archive: Archive, entry: dict[str, str]) -> dict[str, Packed | None]:
    if "estimator" not in entry:
        absence = entry["absent"] if entry["absent"] in ABSENCES else "withheld"
        return dict.fromkeys(ROLES, Packed(None, absence))
    return {role: Packed(partial(_bytes, archive, entry[role])) if role in entry else None for role in ROLES}


def _bytes(archive: Archive, member: str) -> bytes:
    return bytes(archive.read(member))


def _study(decoder: Decoder, saved: dict[str, Any], parts: dict[str, Packed | None]) -> Study:
    fields = decoder.fields(saved["study"])
    recipe = PackedRecipe(parts["estimator"], parts["preprocessor"], **decoder.fields(saved["recipe"]))
    connection = Connection(recipe, fields["table"], decoder.decode(saved["expected"]))
    return Study(**fields, connect=connection, recipe=recipe)


def _restore(decoder: Decoder, study: Study, results: list[Any]) -> None:
    """A result that this release cannot read never keeps the user's work from opening."""
    for result in results:
        with suppress(KeyError, TypeError, ValueError):
            question, answer = decoder.decode(result)
            study.stored[question] = answer
