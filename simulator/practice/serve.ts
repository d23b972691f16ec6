import { servePracticePage } from "./server.ts";

const { url } = await servePracticePage(Number(process.env.PORT) || 0);
console.log(`The practice table is at ${url} (Ctrl+C stops it).`);
