// Shows only the controls that apply to the chosen type of question, and to each condition.
function update() {
  const type = document.querySelector("select[name=type]")?.value;
  for (const control of document.querySelectorAll("[data-types]")) {
    control.hidden = !control.dataset.types.split(" ").includes(type);
  }
  for (const condition of document.querySelectorAll("[data-condition]")) {
    const [subject, test, answer] = condition.children;
    test.hidden = ["", "*"].includes(subject.value);
    answer.hidden = test.hidden || test.value.endsWith("answered");
    const message = condition.nextElementSibling;
    if (message?.matches("input")) message.hidden = !subject.value;
  }
}

document.addEventListener("change", update);
document.addEventListener("mocksites:updated", update);
update();
