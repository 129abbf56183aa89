// Uploads a file as soon as it is chosen, without leaving the page.
async function upload(input) {
  const fault = input.closest(".field").querySelector("[data-upload-fault]");
  const body = new FormData();
  for (const file of input.files) body.append(input.name, file);
  input.value = "";
  fault.textContent = "";
  input.parentElement.classList.add("busy");
  try {
    const options = { method: "POST", body, headers: { Accept: "application/json" } };
    const reply = await (await mocksites.fetch(input.form.dataset.upload, options)).json();
    fault.textContent = reply.fault ?? reply.detail;
  } catch {
    fault.textContent = "The upload failed. Try again.";
  }
  input.parentElement.classList.remove("busy");
  return !fault.textContent;
}

document.addEventListener("change", ({ target }) => {
  // Leaving meanwhile would judge the page without its file, or hide why the file was refused.
  if (target.type === "file" && target.files.length) mocksites.holdSubmit(target.form, upload(target));
});
