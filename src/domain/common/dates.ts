export const DAY_MS = 86_400_000;

export const formatDay = (time: Date): string => time.toISOString().slice(0, 10);
