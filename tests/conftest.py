import os
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the folder of public data and old models is not beside the project")
    return SHARED


@pytest.fixture(autouse=True)
def english():
    from explain_core.language import set_language

    yield
    set_language("en")
