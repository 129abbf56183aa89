from tests.reference import FOLDER, pages, written

texts = pages()
for name in written():
    (FOLDER / name).unlink()
for name, text in texts.items():
    (FOLDER / name).parent.mkdir(exist_ok=True)
    (FOLDER / name).write_text(text, encoding="utf-8")
