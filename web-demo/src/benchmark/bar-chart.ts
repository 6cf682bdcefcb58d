import { create, find } from '../shared/dom.js';
import { fetched } from '../shared/fetched.js';
import { formatNs } from '../shared/timing.js';
import type { Row } from './rows.js';

/** Horizontal bars in a figure, with the same figures in a table for those who cannot see them. */
export class BarChart {
  readonly #title: HTMLElement;
  readonly #placeholder = create('p', 'note placeholder');
  readonly #canvas = create('canvas');
  readonly #plot = create('div', 'plot', this.#canvas);
  readonly #table = create('table');
  readonly #details = create('details', '', create('summary', 'note', 'As a table'), this.#table);

  constructor(figure: HTMLElement) {
    this.#title = find('h3', '', figure);
    this.#canvas.setAttribute('role', 'img');
    figure.append(this.#placeholder, this.#plot, this.#details);
  }

  async show(title: string, rows: readonly Row[], seriesNames: readonly string[], whenEmpty: string): Promise<void> {
    const series = seriesNames
      .map((name, index) => ({ name, index }))
      .filter(({ index }) => rows.some((row) => row.nanoseconds[index] !== undefined));
    this.#title.textContent = title;
    this.#canvas.setAttribute('aria-label', `Bar chart: ${title}. Its figures are in the table that follows.`);
    this.#placeholder.textContent = whenEmpty;
    this.#placeholder.hidden = rows.length > 0;
    this.#plot.hidden = this.#details.hidden = rows.length === 0;

    this.#table.replaceChildren(
      create('tr', '', create('th', '', 'Case'), ...series.map(({ name }) => create('th', '', name))),
      ...rows.map(({ name, nanoseconds }) => {
        const times = series.map(({ index }) => nanoseconds[index]).map((time) => (time ? formatNs(time) : '–'));
        return create('tr', '', create('th', '', name), ...times.map((time) => create('td', '', time)));
      }),
    );
    if (rows.length > 0) (await fetched(import('./draw-bars.js'))).drawBars(this.#plot, this.#canvas, rows, series);
  }
}
