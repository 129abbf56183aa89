"""Prints a digest of what each seed and task makes on variant 0. A release pins these, so no library may move them."""

from mocksites.cli.pinning.survey import survey

if __name__ == "__main__":
    manifest = survey("this installation", 1)
    for name, digests in manifest.seeds.items():
        print("seed", name, *digests)
    for name, task in manifest.tasks.items():
        print("task", name, *task.variants)
