/** Pairs of parks that each teach one thing. The page's tests check every claim made here. */
import * as v from "valibot";
import { type Terrain, type World, worldSchema } from "./world";

export interface Preset {
  title: string;
  teaches: string;
  world: World;
}

const STANDARD = v.parse(worldSchema, {});

function worldOf(rows: { A: string; B: string }, starts: number[] | null, ...added: Terrain[]) {
  const park = (text: string) => ({ text: text.replaceAll(" ", "\n"), starts });
  return v.parse(worldSchema, {
    parks: { A: park(rows.A), B: park(rows.B) },
    terrains: [...STANDARD.terrains, ...added],
  });
}

export const PRESETS = {
  standard: {
    title: "The standard parks",
    teaches:
      "The same ground, laid out in two ways. A reward learned in park A carries over to park B; copied moves do not.",
    world: STANDARD,
  },
  detour: {
    title: "How far round?",
    teaches:
      "A walk is worth the sum of its steps. The expert goes round the mud where the detour is short, and through it where it is long.",
    world: worldOf(
      {
        A: "GGGGGGG GGGGGGG GGGGGGG GGGGGGG GGGGGGG GGPPPGG PPPMPPX",
        B: "GGPPPGG GGP#PGG GGP#PGG GGP#PGG GGP#PGG GGP#PGG PPPMPPX",
      },
      [42],
    ),
  },
  edge: {
    title: "Mind the edge",
    teaches:
      "A walker who may slip keeps away from the water, unless a wall guards it. Set the slip to 0, and the straight way wins in both.",
    world: worldOf(
      {
        A: "GGGGGGGG GGGGGGGG GGGGGGGG GGGGGGGG PPPPPPPX GWWWWWWG GWWWWWWG GGWWWWGG",
        B: "GGGGGGGG GGGGGGGG GGGGGGGG GGGGGGGG PPPPPPPX G######G GWWWWWWG GGWWWWGG",
      },
      [32],
      { letter: "W", name: "water", weight: -30 },
    ),
  },
  roses: {
    title: "A bed of roses",
    teaches:
      "Ground that pays is a trap: in park A the expert stays among the roses for ever. Lower the discount to 0.7, and it leaves by the gate.",
    world: worldOf(
      {
        A: "GGGGGGGG GGGRRRGG GGGRRRGG GGGGGGGG PPPPPPPX GGGGGGGG GGMMGGGG GGGGGMGG",
        B: "GGGGGGGG GGGGGGGG GGGGGGGG GGGGGGGG PPPPPPPX GGGGGGGG GGMMGGGG GGGGGMGG",
      },
      [32],
      { letter: "R", name: "roses", weight: 1 },
    ),
  },
  pond: {
    title: "The pond behind the wall",
    teaches:
      "No walk in park A can reach the water, so none says what it costs. In Learn, the fitted reward then leads into park B’s pond.",
    world: worldOf(
      {
        A: "GGGG#WWW GMMG#WWW GMMG#### PPPPPPPX PGGGGGMG PGMMMGGG PGMMMGPP PPPPPPPG",
        B: "GGGGGGGG GPPPPPPG GPGGGGPG PPGWWGPX GGWWWWGG GGWWWWGG GGGWWGGG GGGGGGGG",
      },
      null,
      { letter: "W", name: "water", weight: -12 },
    ),
  },
} satisfies Record<string, Preset>;
