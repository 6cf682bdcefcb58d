// The README and all that it links to, as pages beside the demo. So its link to the docs works wherever it is hosted.
import { readFileSync } from 'node:fs';
import { extname, join, posix } from 'node:path';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import { root } from '../bindings/build/index.js';

const isImage = (/** @type {string} */ path) => ['.webp', '.svg'].includes(extname(path));
const publishedName = (/** @type {string} */ path) => (isImage(path) ? path : `${path.replace(/\.md$/, '')}.html`);

/**
 * Markdown or a source file as a page, and the files that it links to.
 * @param {string} path
 */
function render(path) {
  /** @type {string[]} */
  const linked = [];
  const marked = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if ((token.type !== 'link' && token.type !== 'image') || /^(#|\w+:)/.test(token.href)) return;
      const [target] = token.href.split('#');
      linked.push(posix.join(posix.dirname(path), target));
      token.href = token.href.replace(target, publishedName(target));
    },
  });
  const text = readFileSync(join(root, path), 'utf8');
  const markdown = extname(path) === '.md' ? text : `# ${posix.basename(path)}\n\n~~~~~~\n${text}\n~~~~~~`;
  const top = posix.relative(posix.dirname(path), '.') || '.';
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>binary-curves: ${path}</title>
<link rel="icon" href="data:,">
<style>${readFileSync(join(root, 'web-demo/src/styles/docs.css'))}</style>
<nav><a href="${top}/index.html">Demo</a> · <a href="${top}/README.html">Docs</a></nav>
${marked.parse(markdown)}`;
  return { page, linked };
}

/** Each file's content, by its published name. */
function collectFiles() {
  /** @type {Map<string, string | Buffer>} */
  const files = new Map();
  const paths = new Set(['README.md']);
  for (const path of paths) {
    const { page, linked } = isImage(path) ? { page: readFileSync(join(root, path)), linked: [] } : render(path);
    files.set(publishedName(path), page);
    for (const target of linked) paths.add(target);
  }
  return files;
}

/** @type {import('vite').Plugin} */
export const docsPages = {
  name: 'docs-pages',
  generateBundle() {
    for (const [fileName, source] of collectFiles()) this.emitFile({ type: 'asset', fileName, source });
  },
  configureServer({ middlewares }) {
    const files = collectFiles();
    middlewares.use(({ url = '' }, response, next) => {
      const content = files.get(url.slice(1));
      if (!content) return next();
      // A browser tells the other kinds by their content.
      if (url.endsWith('.svg')) response.setHeader('Content-Type', 'image/svg+xml');
      response.end(content);
    });
  },
};
