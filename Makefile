PYTHON ?= python3
BIN := .venv/bin
# Sin bytecode guardado, cada uno de los cientos de procesos compilaría lo que importa.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test recorridos catalogo revisar windows

demo: .venv/instalado
	$(BIN)/autograder demo --salida salida/demo

test: .venv/desarrollo
	$(BIN)/python -m pytest -n auto --dist loadgroup -m "not catalogo and not recorrido"

recorridos: .venv/desarrollo
	$(BIN)/python -m pytest -n auto --dist loadgroup -m recorrido

catalogo: .venv/desarrollo
	$(BIN)/python -m pytest -n auto -m catalogo

windows: .venv/instalado
	.ci/wine -m pytest --noconftest -q -p no:cacheprovider tests/windows/recorrido.py

revisar: .venv/desarrollo
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/instalado: pyproject.toml
	@echo "Instalando las bibliotecas en .venv. Solo hace falta la primera vez."
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile -e .
	touch $@

.venv/desarrollo: .venv/instalado
	@echo "Instalando las herramientas de desarrollo."
	$(BIN)/python -m pip install --quiet --no-compile -e ".[desarrollo]"
	touch $@
