// Sends one message on a chat page in Chromium, prints the answer, and saves the network log.
import { createRequire } from "node:module";

const [packages, executablePath, url, message, har] = process.argv.slice(2);
const { chromium } = createRequire(`${packages}/`)("playwright-core");

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const context = await browser.newContext({ recordHar: { path: har } });
const page = await context.newPage();
page.setDefaultTimeout(100_000);
page.on("pageerror", console.error);
await page.goto(url);
await page.getByLabel("Message").fill(message);
await page.getByRole("button").click();
console.log(await page.locator("output:not(:empty)").textContent());
await context.close();
await browser.close();
