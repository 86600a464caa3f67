#!/usr/bin/env node
import { main } from "../dist/index.js";
import { run } from "./run.js";

await run(main);
