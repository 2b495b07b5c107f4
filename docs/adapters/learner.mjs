// A textbook ID3 in floats, standing in for yours. It groups in Maps, since a plain object
// already has keys such as "constructor".

function split(rows, name) {
  const parts = new Map();
  for (const row of rows) {
    if (!parts.has(row[name])) parts.set(row[name], []);
    parts.get(row[name]).push(row);
  }
  return [...parts];
}

const sum = numbers => numbers.reduce((a, b) => a + b, 0);
const information = (rows, target) =>
  -sum(split(rows, target).map(([, part]) => part.length * Math.log2(part.length / rows.length)));

export function id3(rows, attributes, target) {
  const labels = split(rows, target).sort((a, b) => b[1].length - a[1].length);
  if (labels.length === 1 || attributes.length === 0) return labels[0][0];
  const costs = attributes.map(name => sum(split(rows, name).map(([, part]) => information(part, target))));
  const best = attributes[costs.indexOf(Math.min(...costs))];
  const rest = attributes.filter(name => name !== best);
  const branches = split(rows, best).map(([value, part]) => [value, id3(part, rest, target)]);
  return { [best]: Object.fromEntries(branches) };
}
