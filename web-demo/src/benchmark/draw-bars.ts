// All that needs Chart.js, which is fetched with the first results.
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  type Plugin,
  type Scale,
} from 'chart.js';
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

const styleOf = (property: string) => getComputedStyle(document.body).getPropertyValue(property);

/** Writes each bar's time at its end. */
const valueLabels: Plugin<'bar'> = {
  id: 'valueLabels',
  afterDatasetsDraw(chart) {
    const { ctx } = chart;
    ctx.save();
    ctx.font = `${FONT_SIZE - 1}px ${styleOf('font-family')}`;
    ctx.fillStyle = styleOf('--ink');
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
  Chart.defaults.font = { ...Chart.defaults.font, family: styleOf('font-family'), size: FONT_SIZE };
  const chart =
    Chart.getChart(canvas) ??
    new Chart(canvas, {
      type: 'bar',
      data: { datasets: [] },
      options: { indexAxis: 'y', animation: false, maintainAspectRatio: false, events: ['click'] },
      plugins: [valueLabels],
    });
  chart.data = {
    labels: rows.map(({ name }) => name),
    datasets: series.map(({ name, index }) => ({
      label: name,
      data: rows.map((row) => row.nanoseconds[index] ?? null),
      backgroundColor: rows.map((row) => styleOf(SERIES_COLOURS[index] + (row.isReference ? '-pale' : ''))),
      borderRadius: 3,
      barThickness: BAR_PIXELS,
      minBarLength: 2,
      skipNull: true,
    })),
  };
  Object.assign(chart.options, {
    layout: { padding: { right: 52 } },
    plugins: {
      legend: { align: 'start', labels: { color: styleOf('--muted'), boxWidth: 10, boxHeight: 10 } },
    },
    scales: {
      x: {
        bounds: 'data',
        min: 0,
        // The last tick would repeat the longest bar's label, and may crowd the tick before it.
        afterBuildTicks: (axis: Scale) => axis.ticks.pop(),
        border: { display: false },
        grid: { color: styleOf('--line'), tickLength: 4 },
        ticks: {
          color: styleOf('--muted'),
          maxTicksLimit: 5,
          maxRotation: 0,
          callback: formatNs,
        },
      },
      y: {
        border: { display: false },
        grid: { display: false },
        ticks: { color: styleOf('--ink'), autoSkip: false },
      },
    },
  });
  chart.resize();
  chart.update();
}
