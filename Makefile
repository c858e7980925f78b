# Every target first builds the pinned environment, in .bookenv/, if it must.
RUN = bash code/bookbuild/environment.sh

.PHONY: book test execute preview lint bench

book:
	$(RUN) python -m bookbuild book

# The tests judge the committed freeze, so nothing is run again before them.
test:
	$(RUN) quarto render
	$(RUN) pytest --numprocesses=auto --dist=loadgroup

execute:
	$(RUN) python -m bookbuild execute

preview:
	$(RUN) python -m bookbuild refresh
	$(RUN) quarto preview --to html

lint:
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) python -m bookbuild lint
	$(RUN) mypy
	for file in assignments/*/problem.py; do $(RUN) mypy $$file || exit 1; done

bench:
	$(RUN) python -m bookbuild.bench $(ONLY)
