// In a bundle, plugin.ts puts the value in place of this text.
import { chineseCatalogue } from "./keys.ts";

export const catalogue = Object.fromEntries(chineseCatalogue());
