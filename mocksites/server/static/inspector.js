// Keeps the world's clock ticking between updates.
const clock = document.getElementById("world-clock");
const tick = () => (clock.textContent = mocksites.now().toISOString().slice(0, 19).replace("T", " "));
if (clock) setInterval(tick, 250);
