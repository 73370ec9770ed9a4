// Runs in the dashboard. It only shows and hides what the page already holds.
const PAGE = 40;
const form = document.getElementById('filters');
const more = document.getElementById('more');
const theme = document.getElementById('theme');
const cases = Array.from(document.querySelectorAll('.case'), (node) => ({ node, ...JSON.parse(node.dataset.facets) }));

// The policy and the retrieved documents are left out, as they would match in every case.
function wordsOf(node) {
  const parts = node.querySelectorAll('summary, .turn, .verdicts, .step.tool');
  return Array.from(parts, (part) => part.textContent.toLowerCase()).join('\n');
}

function hasOutcome(item, outcome, metric) {
  const flipped = [...item.regressed, ...item.improved];
  const metrics = { ...item, flipped, '': [...item.failed, ...item.passed] }[outcome];
  if (metric) return metrics ? metrics.includes(metric) : item.outcome === outcome;
  if (['regressed', 'improved', 'flipped'].includes(outcome)) return metrics.length > 0;
  return !outcome || item.outcome === outcome;
}

function show(most = PAGE) {
  const { text, outcome, slice, metric, kind } = Object.fromEntries(new FormData(form));
  const wanted = text.trim().toLowerCase();
  const matches = cases.filter(
    (item) =>
      (!slice || item.slice === slice) &&
      (!kind || item.kinds.includes(kind)) &&
      hasOutcome(item, outcome, metric) &&
      (!wanted || (item.text ??= wordsOf(item.node)).includes(wanted)),
  );
  const shown = new Set(matches.slice(0, most));
  for (const item of cases) item.node.hidden = !shown.has(item);
  form.querySelector('output').value = `${matches.length} of ${cases.length}`;
  more.hidden = matches.length <= most;
  more.onclick = () => show(most * 3);
}

form.addEventListener('input', () => show());
form.addEventListener('reset', () => setTimeout(show));
form.addEventListener('submit', (event) => event.preventDefault());

for (const button of document.querySelectorAll('.heat button, .failures button')) {
  button.addEventListener('click', () => {
    for (const field of form.querySelectorAll('[name]')) field.value = button.dataset[field.name] ?? '';
    show();
    document.getElementById('cases').scrollIntoView();
  });
}

theme.addEventListener('click', () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
});

form.hidden = theme.hidden = false;
show();
