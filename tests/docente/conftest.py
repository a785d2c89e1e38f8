import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.docente.apoyo import Aula
from tests.docente.informes.apoyo import AulaConCodigo


@pytest.fixture
def aula(tmp_path, monkeypatch):
    return Aula(tmp_path, monkeypatch)


@pytest.fixture
def clase(tmp_path, monkeypatch):
    return AulaConCodigo(tmp_path, monkeypatch)


@pytest.fixture(scope="module")
def navegador():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("hace falta Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
