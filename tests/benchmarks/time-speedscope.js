// SPDX-License-Identifier: GPL-3.0-or-later
// Times speedscope from choosing a file to its first picture, in a Chromium that is already running.
//
// Usage: node time-speedscope.js PLAYWRIGHT_CORE CHROMIUM INDEX_HTML FILE
'use strict';

const fs = require('node:fs');
const { pathToFileURL } = require('node:url');

const TIME_LIMIT = 240_000;
const FAILED = 'Something went wrong';
const [playwright, executablePath, index, file] = process.argv.slice(2);

async function getPeakMemory(browser) {
  const devtools = await browser.newBrowserCDPSession();
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
  const peaks = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => /VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${id}/status`, 'utf8'))[1]);
  return (Math.max(...peaks) * 1024) / 1e6;
}

async function measure(browser) {
  const page = await browser.newPage({ viewport: { width: 1600, height: 900 }, offline: true });
  await page.goto(pathToFileURL(index).href);
  await page.waitForSelector('input[type=file]', { state: 'attached' });
  const refused = new Promise((_, reject) => {
    page.on('dialog', (dialog) => reject(new Error(dialog.message())));
  });

  const start = performance.now();
  const shown = page.setInputFiles('input[type=file]', file, { timeout: TIME_LIMIT }).then(() =>
    page.waitForFunction((words) => words.some((word) => document.body.innerText.includes(word)),
      [FAILED, 'Sandwich'], { timeout: TIME_LIMIT }));
  await Promise.race([shown, refused]);
  await page.evaluate(() =>
    new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const elapsed = performance.now() - start;

  if ((await page.innerText('body')).includes(FAILED)) throw new Error('could not open the file');
  console.log(`time ${elapsed} ms\nmemory ${await getPeakMemory(browser)} MB`);
}

async function main() {
  const browser = await require(playwright).chromium.launch({
    executablePath,
    args: ['--enable-unsafe-swiftshader', '--disable-background-networking',
      '--disable-component-update', '--disable-sync'],
  });
  try {
    await measure(browser);
  } finally {
    await browser.close();
  }
}

main().catch((error) => {
  console.error(error.message.split('\n')[0]);
  process.exitCode = 1;
});
