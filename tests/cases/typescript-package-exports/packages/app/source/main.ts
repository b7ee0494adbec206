import * as log from "#log";
import * as aliased from "@/log";
import * as kit from "@sample/kit";
import * as star from "@sample/kit/icons/star";
import * as based from "source/log";

kit.paint(); // calls: packages/kit/src/index.ts::paint; never: packages/kit/src/art/star.ts::paint
star.paint(); // calls: packages/kit/src/art/star.ts::paint
log.paint(); // calls: packages/app/source/log.ts::paint
aliased.paint(); // calls: packages/app/source/log.ts::paint
based.paint(); // calls: packages/app/source/log.ts::paint
