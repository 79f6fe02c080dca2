"""A document becomes a .why file."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...language import Message, _
from ...methods.predictions import predictions
from ...methods.stored_cases import CASE_PREDICTIONS
from ...study import Study
from .archive import write_archive
from .codec import Encoder, Unstorable
from .document import Document
from .packed import ROLES, expected_predictions, packed_parts
from .reader import ARRAYS, RESULTS, WORK

_MOST_PREDICTED = 50_000  # rows; more would make Save slow


def write_document(document: Document, path: Path) -> None:
    encoder, studies = Encoder(), document.workspace.studies
    for study in studies:
        _store_predictions(study)
    members: dict[str, list[Any]] = {}
    models = [_add_model(study, f"models/{place}", members) for place, study in enumerate(studies)]
    try:
        work = {
            "workspace": encoder.record(document.workspace, "studies"),
            "selection": encoder.encode(document.selection),
            "layout": encoder.encode(document.layout),
            "studies": [_study(encoder, study) for study in studies],
        }
    except Unstorable as error:
        raise InputError(
            _(
                "Cannot save “{name}”: the table holds values of the type {kind}. Turn them into text or "
                "numbers.",
                name=path.name,
                kind=str(error),
            )
        ) from error
    results = [_results(encoder, study) for study in studies]
    manifest = {"kind": "delivery" if document.delivered else "workspace", "models": models}
    members = {WORK: [_json(work)], RESULTS: [_json(results)], ARRAYS: encoder.buffers, **members}
    write_archive(path, manifest, members)


def known_results(study: Study) -> dict[Any, Any]:
    return {**dict(study.results.items()), **dict(study.case_results.items()), **study.stored}


def _store_predictions(study: Study) -> None:
    """The table of cases and the comparisons rest on these, and keep no results of their own."""
    if CASE_PREDICTIONS not in study.stored and 0 < len(study.table) <= _MOST_PREDICTED:
        with suppress(InputError):  # a model that is off never keeps the work from being saved
            study.stored[CASE_PREDICTIONS] = predictions(study)


def _add_model(study: Study, folder: str, members: dict[str, list[Any]]) -> dict[str, str]:
    entry = {}
    for role, part in packed_parts(study).items():
        if part and part.read:
            entry[role] = f"{folder}/{role}"
            members[entry[role]] = [part.read()]
        elif part:
            entry["absent"] = part.absence
    return entry


def _study(encoder: Encoder, study: Study) -> dict[str, Any]:
    recipe = encoder.record(study.recipe, *ROLES, "paths", name="Recipe")
    notes = [_note(encoder, note) for note in study.notes]
    return {
        "study": {**encoder.record(study, "connect", "recipe", "notes"), "notes": notes},
        "recipe": recipe,
        "expected": encoder.encode(expected_predictions(study)),
    }


def _note(encoder: Encoder, note: Message) -> Any:
    try:
        return encoder.encode(note)
    except Unstorable:
        return encoder.encode(Message(str(note).replace("{", "{{").replace("}", "}}")))


def _results(encoder: Encoder, study: Study) -> list[Any]:
    encoded = []
    for question_and_answer in known_results(study).items():
        with suppress(Unstorable):  # it is computed again when it is needed
            encoded.append(encoder.encode(question_and_answer))
    return encoded


def _json(content: Any) -> bytes:
    return json.dumps(content, ensure_ascii=False, allow_nan=False).encode(errors="surrogatepass")
