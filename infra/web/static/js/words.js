// What the page calls the engine's ids. An id that is not listed is shown as its own words.

export const PHASES = {
  storm: "Storm",
  spice_blow: "Spice Blow",
  charity: "Charity",
  bidding: "Bidding",
  revival: "Revival",
  shipment_movement: "Ship & Move",
  battle: "Battle",
  collection: "Collection",
  mentat_pause: "Mentat Pause",
};

export const MONOGRAMS = {
  atreides: "At",
  bene_gesserit: "BG",
  choam: "CH",
  ecaz: "Ec",
  emperor: "Em",
  fremen: "Fr",
  guild: "Gu",
  harkonnen: "Ha",
  ixians: "Ix",
  moritani: "Mo",
  richese: "Ri",
  tleilaxu: "Tl",
};

// By "prompt/id" where a prompt has its own way to say it, and otherwise by id.
const WORDS = {
  "shipment/pass": "Don't ship",
  "guild_ambassador/pass": "Don't ship",
  "move/pass": "Don't move",
  "worm_ride/pass": "Stay",
  "worm_ride/move": "Ride the worm",
  "terror/pass": "Leave it hidden",
  "terror/reveal": "Reveal the token",
  "revive/done": "Revive nothing",
  "nexus/done": "I'm done",
  "nexus/offer": "Offer an alliance",
  "nexus/accept": "Accept the alliance",
  "nexus/break": "Break my alliance",
  "place_ambassador/use": "Place Ambassador",
  "place_ambassador/decline": "Don't place one",
  "place_terror/use": "Place the token",
  "accompany/use": "Send a force",
  "voice/use": "Use the Voice",
  "prescience/use": "Use Prescience",
  "capture/use": "Capture",
  "intrusion/use": "Flip to advisors",
  "karama/play": "Cancel it",
  "karama/pass": "Allow it",
  "charity/play": "Claim charity",
  "sell_cards/play": "Sell",
  "robbery/spice": "Take the spice",
  "robbery/card": "Draw a card",
  "answer_deal/cancel": "Refuse or cancel",
  "set_bid_order/withdraw": "Ask me again",
  "set_bid_order/phase": "Bidding this turn",
  "set_order/karama": "Karama, against any rival's power",
  "set_order/ask": "Ask me every time",
  "set_order/ask_if_able": "Ask me only if I can play *",
  "set_order/play": "Play it if I can *",
  "book_window/ask": "Ask me then",
  "book_window/play": "Play it then",
  "book_window/withdraw": "Forget that moment",
  "window/none": "Don't cancel",
  "ride_great_maker/pass": "Stay",
  "ride_great_maker/ride": "Ride the Great Maker",
  "reveal_discovery/leave": "Leave it face down",
  "reveal_discovery/reveal": "Reveal the token",
  "offer_transport/half": "Half price",
  "offer_transport/full": "Full price",
  "offer_transport/withdrawn": "Withdraw the offer",
  "set_order/nexus_card": "Nexus cards, at any chance",
  ship_to_world: "Ship between worlds",
  ship_from_world: "Ship from a world",
  guild_transport: "Use the Guild's offer",
  leave: "Leave the token",
  trigger: "Trigger for Ecaz",
  trigger_for_ally: "Trigger for your ally",
  use: "Yes, do it",
  decline: "No, thanks",
  take_with_karama: "Take it with a Karama",
  take_free: "Take the free revivals",
  cross_ship: "Ship across the planet",
  ship_to_reserves: "Ship back to reserves",
  no_field: "Ship a No-Field",
  no_field_as_guild: "Ship a No-Field at Guild rates",
  ship_as_guild: "Ship at Guild rates",
  five_as_one: "Ship five for the price of one",
  two_no_fields: "Ship two No-Fields",
  ask_no_field: "Ask for a No-Field",
  go_now: "Take my turn now",
  call: "Call traitor!",
  kill: "Kill both leaders",
  spare: "Spare them",
  forces: "Revive forces",
  "tleilaxu_ambassador/leader": "Revive a leader",
  "tleilaxu_ghola/leader": "Revive a leader",
  "imperial_revival/leader": "Revive a leader",
  halve: "Split it evenly",
  propose: "Propose a split",
  lend: "Lend the Duke",
  duke_vidal: "Take Duke Vidal",
  alliance: "Offer an alliance",
  "unwanted_lot/take": "Take it free",
  "unwanted_lot/remove": "Remove it from the game",
  offer_alliance: "Offer an alliance",
  name_price: "Name a price",
  take_back: "Take the card back",
  long_flight: "Fly three territories",
  two_groups: "Move two groups",
  goes_first: "Go first",
  goes_last: "Go last",
  not_play: "Not play",
  once_around: "Once Around",
  counter_clockwise: "Counter-clockwise",
  cannot_know: "I cannot know",
  holds_card: "Do you hold this card?",
  has_traitor: "Is this leader your traitor?",
  has_traitor_of: "Have you a traitor in this faction?",
  has_spice_at_least: "Have you at least this much spice?",
  will_play: "Will you play this card in battle?",
  will_lead_with: "Will you lead with this leader?",
  will_dial_at_least: "Will you dial at least this?",
  will_ship_to: "Will you ship to this territory?",
  will_ship_at_least: "Will you ship at least this many?",
  free_text: "A question in my own words",
  ask: "Ask",
  lot: "Card on sale",
  lots: "This auction",
  row: "The auction row",
  discard: "The discard pile",
  spice_a: "Spice discards A",
  spice_b: "Spice discards B",
};

// The button that sends an answer which has no action of its own.
const SEND = {
  battle_plan: "Seal my plan",
  keep_traitor: "Keep this traitor",
  dial_storm: "Dial",
  silent_bid: "Seal my bid",
  predict: "Seal my prediction",
  pick_battle: "Fight",
  place_start: "Place forces",
  place_fremen: "Place forces",
  bribe: "Pay",
  propose_deal: "Propose",
  book_window: "Set the moment",
  keep_cards: "Done",
  take_losses: "Lose these",
};

// A number on a button, by its field's name.
const spiceOf = (number) => `${number} spice`;
const NUMBERS = {
  amount: spiceOf,
  spice: spiceOf,
  price: spiceOf,
  dial: (number) => `Dial ${figure(number)}`,
  token: (number) => `the ${number} token`,
  turn: (number) => `turn ${number}`,
  sectors: (number) => counted(number, "sector"),
};

// The server explains these refusals to programs, by the names of fields. The page meets them only when the table
// has changed under a click.
const REFUSALS = {
  illegal_answer: "That is no longer possible: the table has just changed. Nothing was sent.",
  incomplete_answer: "The table has just changed, and there is more to choose. Nothing was sent.",
  stale_prompt: "That question has just closed. Nothing was sent.",
  interrupted: "Somebody has just played out of turn. Your question comes back afterwards.",
};

// Why a seat that is asked has no choice, where there can be only one reason.
const NO_CHOICE = { bid: "You cannot afford that.", call_traitor: "That leader is not your traitor." };

const WON_BY = {
  strongholds: "by holding the strongholds",
  most_strongholds: "with the most strongholds at the end",
  prediction: "by their prediction",
  guild_special: "as nobody else had won by the last turn",
  fremen_default: "as nobody had won by the last turn",
  fremen_special: "by keeping Arrakis their own to the last turn",
  judge: "by the judge's decision",
};

// Actions that let a chance go by. They get the quiet button.
export const QUIET = new Set(["pass", "decline", "done", "leave", "refuse", "keep_quiet", "wait", "break", "withdraw"]);

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const plain = (id) => capital(String(id).replaceAll("_", " "));
export const word = (id, prompt = "") => WORDS[`${prompt}/${id}`] ?? WORDS[id] ?? plain(id);
// A Karama may be played in place of the answer, and the question then comes again.
export const sendWord = (prompt, { cancel = "none" }) => (cancel === "none" ? (SEND[prompt] ?? "Confirm") : "Cancel it");
export const noneOf = (kind) => WORDS[`${kind}/none`] ?? "None";
export const numberWords = (field, number) => NUMBERS[field.name]?.(number) ?? `${field.label}: ${figure(number)}`;
export const refusalWords = (problem) => REFUSALS[problem.code];
export function stillWanted({ type, label }, value) {
  // Such a label is a sentence that the choice completes.
  if (value == null && /^(?!Wh).* (to|with|in|at|from)$/.test(label)) return `${label}…`;
  const what = { To: "where to", From: "where from" }[label] ?? label.charAt(0).toLowerCase() + label.slice(1);
  return `${type === "text" ? "Write" : value == null ? "Choose" : "Check"} ${what}`;
}
export const noChoice = (prompt) => NO_CHOICE[prompt] ?? "You have no other choice just now.";
export const wonBy = (how) => WON_BY[how] ?? `by ${plain(how).toLowerCase()}`;
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
export const figure = (number) => (number % 1 ? `${Math.floor(number) || ""}½` : String(number));
