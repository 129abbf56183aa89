// Shows only the controls that apply to the chosen type of question, and to each condition.
function update() {
  const type = document.querySelector("select[name=type]")?.value;
  for (const control of document.querySelectorAll("[data-types]")) {
    control.hidden = !control.dataset.types.split(" ").includes(type);
  }
  document.querySelectorAll("[data-condition]").forEach(updateCondition);
}

function updateCondition(condition) {
  const rows = [...condition.querySelectorAll(".condition")];
  const used = rows.map((row) => Boolean(row.firstElementChild.value));
  rows.forEach((row, place) => {
    const [subject, test, answer] = row.children;
    row.hidden = place > 0 && !(used[0] && (used[place] || used[place - 1]));
    test.hidden = ["", "*"].includes(subject.value);
    answer.hidden = test.hidden || test.value.endsWith("answered");
  });
  condition.querySelector(".join").hidden = !used[0] || used.lastIndexOf(true) === 0;
  const message = condition.nextElementSibling;
  if (message?.matches("input")) message.hidden = !used[0];
}

document.addEventListener("change", update);
document.addEventListener("mocksites:updated", update);
update();
