/** A protocol for the fictional example, which the demo and the manual's screenshot use. */
export const EXAMPLE_PROTOCOL = `question: How does moonlight affect the wildlife of the Wandering Isles?
criteria:
  include: [Studies an animal or plant of the isles, Measures moonlight or the moon's phase]
  exclude: [About trade or the arts, Opinion without data]
reasons: [Not about wildlife, No measure of moonlight, No data]
highlight:
  include: [moon*, lunar, dragon*, sheep, bee, bees, moss, whale*]
  exclude: [trade, market*, essay]
fields:
  design: [survey, experiment, model]
  nights: number
`;
