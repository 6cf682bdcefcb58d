// All that needs Chart.js, which is fetched with the first results.
import type { ChartOptions, Plugin } from 'chart.js';
import { BarController, BarElement, CategoryScale, Chart, Legend, LinearScale } from 'chart.js';
import { formatNs } from '../shared/timing.js';
import type { Row, Series } from './rows.js';

Chart.register(BarController, BarElement, CategoryScale, Legend, LinearScale);

/** This browser's, then the loaded file's. Each has a pale form, for other libraries' figures. */
const SERIES_COLOURS = ['--low', '--high'];
const BAR_PIXELS = 13;
const ROW_GAP_PIXELS = 11;
const FRAME_PIXELS = 64;
const FONT_SIZE = 12;

type Values = (number | null)[];

const fontFamily = () => getComputedStyle(document.body).fontFamily;

/** A canvas takes no light-dark(), so an element resolves it. */
function colourOf(property: string): string {
  document.head.style.color = `var(${property})`;
  return getComputedStyle(document.head).color;
}

/** Writes each bar's time at its end. */
const valueLabels: Plugin<'bar'> = {
  id: 'valueLabels',
  afterDatasetsDraw(chart) {
    const { ctx } = chart;
    ctx.save();
    ctx.font = `${FONT_SIZE - 1}px ${fontFamily()}`;
    ctx.fillStyle = colourOf('--ink');
    ctx.textBaseline = 'middle';
    for (const { index, data: bars } of chart.getSortedVisibleDatasetMetas()) {
      for (const [row, value] of (chart.data.datasets[index].data as Values).entries()) {
        if (value !== null) ctx.fillText(formatNs(value), bars[row].x + 5, bars[row].y + 1);
      }
    }
    ctx.restore();
  },
};

export function drawBars(
  plot: HTMLElement,
  canvas: HTMLCanvasElement,
  rows: readonly Row[],
  series: readonly Series[],
): void {
  plot.style.height = `${FRAME_PIXELS + rows.length * (ROW_GAP_PIXELS + BAR_PIXELS * series.length)}px`;
  Chart.defaults.font = { ...Chart.defaults.font, family: fontFamily(), size: FONT_SIZE };
  const data = {
    labels: rows.map(({ name }) => name),
    datasets: series.map(({ name, index }) => ({
      label: name,
      data: rows.map((row) => row.nanoseconds[index] ?? null),
      backgroundColor: rows.map((row) => colourOf(SERIES_COLOURS[index] + (row.isReference ? '-pale' : ''))),
      borderRadius: 3,
      barThickness: BAR_PIXELS,
      minBarLength: 2,
      skipNull: true,
    })),
  };
  const options: ChartOptions<'bar'> = {
    indexAxis: 'y',
    animation: false,
    maintainAspectRatio: false,
    events: ['click'],
    layout: { padding: { right: 52 } },
    plugins: {
      legend: { align: 'start', labels: { color: colourOf('--muted'), boxWidth: 10, boxHeight: 10 } },
    },
    scales: {
      x: {
        bounds: 'data',
        min: 0,
        // The last tick would repeat the longest bar's label, and may crowd the tick before it.
        afterBuildTicks: (axis) => axis.ticks.pop(),
        border: { display: false },
        grid: { color: colourOf('--line'), tickLength: 4 },
        ticks: { color: colourOf('--muted'), maxTicksLimit: 5, maxRotation: 0, callback: (ns) => formatNs(Number(ns)) },
      },
      y: {
        border: { display: false },
        grid: { display: false },
        ticks: { color: colourOf('--ink'), autoSkip: false },
      },
    },
  };
  Chart.getChart(canvas)?.destroy();
  new Chart(canvas, { type: 'bar', data, options, plugins: [valueLabels] });
}
