/** One research field of the example, which is set in the fictional Wandering Isles. */
export type Theme = {
  subject: string;
  size: number;
  /** What is measured, as a singular noun phrase. */
  topics: string[];
  /** What might affect a topic, also as singular noun phrases. */
  factors: string[];
  background: string[];
  venues: string[];
  institutions: string[];
  classics: string[];
};

const list = (text: string): string[] => text.split("; ");

export const THEMES: Theme[] = [
  {
    subject: "pocket dragons",
    size: 72,
    topics: list(
      "button hoarding; chimney roosting; flame colour; egg warming; wing moult; smoke signalling; " +
        "winter torpor; hatchling growth; riddle solving; autumn migration",
    ),
    factors: list(
      "hoard size; coal quality; hearth temperature; knight avoidance; pepper intake; scale polish; nest lining",
    ),
    background: [
      "Pocket dragons share most kitchens in the Wandering Isles, yet few have agreed to be weighed.",
      "No reptile keeps a tidier hoard than the pocket dragon.",
      "Singed curtains remain the best census of pocket dragons.",
    ],
    venues: list("Annals of Imaginary Herpetology; Small Dragon Quarterly; Hoard and Hearth"),
    institutions: list("Emberwick College of Dragonry; Royal Hoard Survey; University of Upper Smoulder"),
    classics: list("A natural history of pocket dragons; The hoard as a nest: a theory of dragon thrift"),
  },
  {
    subject: "cloud sheep",
    size: 62,
    topics: list(
      "fleece buoyancy; sky grazing; drizzle yield; flock drift; lambing altitude; thunder bleating; " +
        "fog shearing; kite herding; static build-up; rainbow foraging",
    ),
    factors: list("wind shear; tether length; pasture height; sheepdog vertigo; hail damage; dew supply; ballast feed"),
    background: [
      "Cloud sheep give the Wandering Isles both their wool and their rain.",
      "Each spring, shepherds lose a tenth of their cloud sheep to the upper air.",
      "Counting cloud sheep is hard, because observers fall asleep.",
    ],
    venues: list("Journal of Aerial Husbandry; Cumulus and Fleece; Make-Believe Meteorology"),
    institutions: list("High Pasture Polytechnic; Nimbleton School of Sky Farming; Institute for Woolly Weather"),
    classics: list("Why cloud sheep float; Principles of sky grazing, with tables for the anxious shepherd"),
  },
  {
    subject: "clockwork bees",
    size: 54,
    topics: list(
      "spring winding; brass honey output; gear wear; swarm synchrony; waggle ticking; tin flower pollination; " +
        "queen escapement; hive chiming; rust resistance; cog recycling",
    ),
    factors: list("oil viscosity; sea salt; magnet exposure; key size; daylight saving; pendulum noise; copper pollen"),
    background: [
      "Clockwork bees pollinate every orchard in the Wandering Isles, and always on time.",
      "Nobody knows who wound the first clockwork bees.",
      "A hive of clockwork bees loses about four minutes a summer.",
    ],
    venues: list("Mechanical Apiculture; Transactions on Wind-Up Insects; The Punctual Pollinator"),
    institutions: list("Tickering Institute of Technology; Guild of Hive Horologists; Cogsworthy Orchard Station"),
    classics: list("On the ticking of clockwork bees; The hive considered as a single timepiece"),
  },
  {
    subject: "lantern moss",
    size: 48,
    topics: list(
      "glow intensity; spore twinkling; lighthouse cultivation; cave colonisation; flicker rhythm; " +
        "moth attraction; jar survival; street lighting; colour shift; dawn dimming",
    ),
    factors: list("peat depth; snail traffic; lullaby exposure; shade quality; frost; cold tea; granite chemistry"),
    background: [
      "Lantern moss lights the lanes and harbours of the Wandering Isles.",
      "A jar of healthy lantern moss is bright enough to read by.",
      "Lantern moss goes dark when stared at, which has slowed its study.",
    ],
    venues: list("Luminous Botany; Fictional Bryology Letters; Glimmer"),
    institutions: list("Glimmerfen Botanic Garden; University of Dusk Hollow; Lamplighters' Field Laboratory"),
    classics: list("The cold light of lantern moss; A candle scale for living things"),
  },
  {
    subject: "library whales",
    size: 42,
    topics: list(
      "story recall; ballad lending; catalogue song; calf literacy; plot drift; deep reading; " +
        "overdue return; rhyme dialect; epic storage; whisper range",
    ),
    factors: list("pod size; ferry noise; ink plankton; dive depth; narrator age; shelf ice; cliffhanger density"),
    background: [
      "Library whales remember every story told at sea, and lend them out on request.",
      "The oldest tales of the Wandering Isles survive only in library whales.",
      "Library whales insist on silence, so most surveys are made by rowing boat.",
    ],
    venues: list("Cetacean Librarianship; Journal of Tall Marine Tales; Deep Reading Review"),
    institutions: list("Hushwater Marine Archive; College of the Drowned Folio; Inkwell Bay Observatory"),
    classics: list("What library whales remember; A decimal classification of whale song"),
  },
  {
    subject: "walking islands",
    size: 36,
    topics: list(
      "stride length; coastline mapping; harbour mooring; route choice; bridge stretching; postal delivery; " +
        "herd formation; footprint dating; collision risk; afternoon napping",
    ),
    factors: list("village weight; seabed slope; barnacle load; anchor drag; compass error; volcano mood; kelp tangle"),
    background: [
      "Walking islands make every sea chart wrong within a fortnight.",
      "People who live on walking islands seldom wake where they went to bed.",
      "Walking islands are shy, and stand still when surveyed.",
    ],
    venues: list("Restless Geography; Bulletin of Provisional Maps; Acta Ambulatoria"),
    institutions: list("Office of Approximate Charts; University of Elsewhere; Roving Point Survey School"),
    classics: list("Evidence that walking islands have feet; How to draw a map that will not keep still"),
  },
];

/** The factors that the example review asks about. Every theme has studies of them. */
export const MOON_FACTORS = list("moonlight; the full moon; reflected moonlight");

/** Papers that the search finds and a screener should reject. */
export const OFF_TOPIC = [
  "Moonlight sonatas for the left-handed tuba: a performer's guide",
  "Tax treatment of goblins who moonlight as locksmiths",
  "Full Moon Bakery: a case study in marketing invisible pies",
  "Is moonlight a shade of grey? A survey of wallpaper sellers",
  "Staff turnover at the Hotel Moonlight, where the guests are ghosts",
  "Rhymes for the full moon in bad troll poetry",
];

export const PLACES = list(
  "Little Nowhere; Teacup Sound; the Yonder Skerries; Muddle Fen; Cape Perhaps; Old Thimble; Port Dawdle; " +
    "the Isle of Maybe; Snoring Head; Lower Whimsy; Puddlemouth",
);

export const GIVEN_NAMES = list(
  "Ada; Bram; Cosima; Dov; Esme; Femi; Greta; Hiro; Ines; Jun; Kofi; Lupe; Mirela; Nuno; Odile; Priya; Quill; " +
    "Rafi; Saoirse; Tomás; Uma; Vesna; Wren; Xiu; Yusuf; Zoë",
);
export const SURNAME_STARTS = list("Thistle; Bramble; Puddle; Marrow; Nettle; Fiddle; Wobble; Tinker; Crumple; Dapple");
export const SURNAME_ENDS = list("whisk; snoot; moth; spoon; quill; fluff; gloam; sprig; wisp; boot; plume; kettle");
