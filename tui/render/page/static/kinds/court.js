// The jack, the queen and the king. Each is a list of paths with their inks, from the back to the front.

/** @typedef {[ink: string, path: string][]} Figure */

const ROBE = "M13 134c0-22 13-32 37-32s37 10 37 32z";
const FACE = "M37 69h26v14a13 14 0 0 1-26 0z";
const NECK = "M44 92h12v12l-6 5-6-5z";
/** @type {Figure} */
const FEATURES = [
  ["eye", "M44 79v1M56 79v1"],
  ["line", "M41 75q3-2 6 0M53 75q3-2 6 0M50 80l-1.5 6h3"],
];

/** @type {Record<string, Figure>} */
export const COURT = {
  K: [
    ["steel", "M78 62l3-8 3 8v50h-6z"],
    ["silver", "M34 70c-6 12-5 24 1 31h30c6-7 7-19 1-31z"],
    ["robe", ROBE],
    ["gold", "M26 134l4-24h7l-2 24zM74 134l-4-24h-7l2 24z"],
    ["white", "M23 109c8-7 17-9 27-9s19 2 27 9l-6 8c-6-4-13-5-21-5s-15 1-21 5z"],
    ["eye", "M30 109v1M38 106v1M62 106v1M70 109v1"],
    ["skin", FACE],
    ["silver", "M37 84c3 4 8 5 13 3 5 2 10 1 13-3 1 13-5 22-13 27-8-5-14-14-13-27z"],
    ["line", "M46 93q4 3 8 0"],
    ...FEATURES,
    ["gold", "M34 71l-4-24 11 11 9-15 9 15 11-11-4 24z"],
    ["robe", "M33 65h34l-1 6H34zM50 53l3 4-3 4-3-4z"],
    ["gold", "M74 110h14v4H74zM79 114h4v10h-4z"],
  ],
  Q: [
    ["hair", "M50 58c-16 0-20 12-20 24 0 9-6 14-5 24h50c1-10-5-15-5-24 0-12-4-24-20-24z"],
    ["robe", ROBE],
    ["skin", "M44 92h12v9l9 3c-2 8-8 11-15 11s-13-3-15-11l9-3z"],
    ["gold", "M35 104c2 8 8 11 15 11s13-3 15-11l5 1c-2 10-10 14-20 14s-18-4-20-14z"],
    ["skin", FACE],
    ["hair", "M35 80c0-12 5-17 15-17s15 5 15 17c-3-6-9-8-15-12-6 4-12 6-15 12z"],
    ...FEATURES,
    ["blush", "M41 86v.1M59 86v.1"],
    ["rose", "M46 90q4-1 8 0-4 5-8 0z"],
    ["gold", "M37 64l-3-14 9 6 7-12 7 12 9-6-3 14q-13-5-26 0z"],
    ["robe", "M50 51l2.5 3.5L50 58l-2.5-3.5z"],
    ["line", "M20 130V96"],
    ["leaf", "M20 112c0-7 4-10 8-10 0 6-3 9-8 10z"],
    ["rose", "M13 84l4 3 3-5 3 5 4-3c1 9-2 13-7 13s-8-4-7-13z"],
  ],
  J: [
    ["line", "M82 132V68"],
    ["steel", "M82 52l5 12-5 8-5-8z"],
    ["hair", "M35 68c-5 10-5 20-2 26 4 2 7 1 9-1h16c2 2 5 3 9 1 3-6 3-16-2-26z"],
    ["robe", ROBE],
    ["gold", "M22 111l7-5 12 28H31zM78 111l-7-5-12 28h10z"],
    ["skin", NECK],
    ["white", "M43 99l7 9-11 5-4-10zM57 99l-7 9 11 5 4-10z"],
    ["skin", FACE],
    ...FEATURES,
    ["line", "M45 90q5 4 10-1"],
    ["white", "M42 62C30 60 20 54 16 43c13 1 24 7 30 17z"],
    ["robe", "M33 70c-3-10 6-16 19-16 12 0 20 5 19 11l-6 6z"],
    ["gold", "M33 67q17-4 34 0l-1 5q-16-4-32 0z"],
  ],
};
