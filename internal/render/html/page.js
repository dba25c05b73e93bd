(() => {
  const filter = document.getElementById("filter");
  // Children come before their parents, so that a match can keep its ancestors in view.
  const queues = [...document.querySelectorAll(".tree [data-path]")].reverse();
  const openAtFirst = new Set(queues.filter((queue) => queue.open));
  const rows = document.querySelectorAll("#queues tbody tr");
  filter.hidden = queues.length === 0;
  filter.addEventListener("input", () => {
    const text = filter.value.trim().toLowerCase();
    const aboveMatch = new Set();
    for (const queue of queues) {
      queue.hidden = !aboveMatch.has(queue) && !queue.dataset.path.toLowerCase().includes(text);
      if (!queue.hidden) aboveMatch.add(queue.parentElement);
      queue.open = text ? aboveMatch.has(queue) : openAtFirst.has(queue);
    }
    for (const row of rows) row.hidden = !row.cells[0].textContent.toLowerCase().includes(text);
  });
})();
