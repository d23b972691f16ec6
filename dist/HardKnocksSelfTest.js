// HardKnocks self-test 1.5.0. MIT licence. Built from TypeScript; edit the source, not this.
// Last updated: 2027-01-08
//
// Paste this beside HardKnocks in a copy of your game. Select a spare hero's linked token, and
// type !hk-selftest. Delete this script afterwards.
var API_Meta = API_Meta || {};
API_Meta.HardKnocksSelfTest = { version: "1.5.0", offset: 0, lineCount: 0 };
API_Meta.HardKnocksSelfTest.offset = parseInt(/:(\d+):\d+\)?$/m.exec(new Error().stack)?.[1], 10) - 8;
"use strict";
(() => {
// src/util/text.ts
function toText(value) {
	return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

// src/util/json.ts
function parseJson(text) {
	try {
		return JSON.parse(text);
	} catch {
		return void 0;
	}
}
function isJsonEqual(a, b) {
	return a === b || JSON.stringify(a) === JSON.stringify(b);
}
function cloneJson(data) {
	return JSON.parse(JSON.stringify(data));
}
var isJsonObject = (data) => typeof data === "object" && data !== null && !Array.isArray(data);

// src/roll20/trace.ts
var MAX_VALUE_LENGTH = 1500;
var TRACED_TOKEN_PROPERTY_PATTERN = /^(_id|_pageid|name|represents|layer|statusmarkers|bar\d_(value|max|link))$/;
var isTracing = false;
function truncateValue(value, depth = 2) {
	const jsonLength = JSON.stringify(value).length;
	if (typeof value === "string" && jsonLength > MAX_VALUE_LENGTH)
		return `${value.slice(0, MAX_VALUE_LENGTH)}...`;
	if (typeof value !== "object" || value === null) return value;
	const isToken = "_type" in value && value._type === "graphic";
	if (jsonLength <= MAX_VALUE_LENGTH && !isToken) return value;
	if (!depth) return `(${jsonLength} characters)`;
	const entries = Object.entries(value).filter(
		([key]) => !isToken || TRACED_TOKEN_PROPERTY_PATTERN.test(key)
	);
	return Object.fromEntries(entries.map(([key, child]) => [key, truncateValue(child, depth - 1)]));
}
function logTrace(label, ...values) {
	if (!isTracing) return;
	const time = (new Date()).toISOString().slice(11, 23);
	const texts = cloneJson(values).map((value) => JSON.stringify(truncateValue(value)));
	log(`HardKnocks trace ${time} ${label} ${texts.join(" ")}`);
}
function redactChatMessage(message) {
	const { type, who, playerid, content, inlinerolls, rolltemplate } = message;
	const isFromThisScript = playerid === "API" && who === "HardKnocks";
	if (isFromThisScript || /^api$|rollresult$|^advancedroll$/.test(type)) return message;
	if (!inlinerolls?.length) return void 0;
	if (rolltemplate) return message;
	return { ...message, content: content.match(/\$\[\[\d+\]\]/g)?.join(" ") ?? "" };
}
function traceEvent(event, args) {
	if (event !== "chat:message") return logTrace("heard", event, ...args);
	const message = isTracing && redactChatMessage(args[0]);
	if (message) logTrace("heard", event, message);
}
function traceCall(name, args, call) {
	if (!isTracing) return call();
	logTrace(name, ...args);
	const result = Promise.resolve(call());
	result.then(
		(value) => logTrace(`${name} gave`, ...args, value),
		(error) => logTrace(`${name} failed`, ...args, String(error))
	);
	return result;
}

// src/roll20/objects.ts
function createObject(type, properties) {
	logTrace("create", type, properties);
	return createObj(type, properties);
}
function setProperties(object, values, method = "set") {
	logTrace(method, object.id, values);
	object[method](values);
}
function getTextProperty(object, property) {
	return toText(object.get(property));
}

// src/roll20/characters.ts
var getCharacter = (id) => getObj("character", id);
var getAllCharacters = () => findObjs({ _type: "character" });
var getAttribute = (id) => getObj("attribute", id);
function getAttributes(characterId) {
	return findObjs({ _type: "attribute", _characterid: characterId });
}
var getAttributeName = (attribute) => getTextProperty(attribute, "name").toLowerCase();
var cachedAttributeIds = new Map();
var getCacheKey = (characterId, name) => `${characterId} ${name.toLowerCase()}`;
function setPreferredAttribute(characterId, name, attribute) {
	cachedAttributeIds.set(getCacheKey(characterId, name), attribute.id);
}
function findAttribute(characterId, name, candidate) {
	const key = getCacheKey(characterId, name);
	const id = cachedAttributeIds.get(key);
	if (candidate && candidate.id === id) return candidate;
	const cached = id === void 0 ? void 0 : getAttribute(id);
	if (cached) return cached;
	const [attribute] = findObjs(
		{ _type: "attribute", _characterid: characterId, name },
		{ caseInsensitive: true }
	);
	if (attribute) cachedAttributeIds.set(key, attribute.id);
	return attribute;
}
function readAttribute(characterId, name, valueType) {
	return toText(getAttrByName(characterId, name, valueType ?? "current")).trim();
}
var isWriteInProgress = false;
function writeAttribute(characterId, name, values, { withWorker = false } = {}) {
	isWriteInProgress = true;
	try {
		const attribute = findAttribute(characterId, name) ?? createObject("attribute", { _characterid: characterId, name, current: "" });
		setProperties(attribute, values, withWorker ? "setWithWorker" : "set");
		return attribute;
	} finally {
		isWriteInProgress = false;
	}
}
async function readSheetItem(characterId, name) {
	return traceCall("getSheetItem", [characterId, name], () => getSheetItem(characterId, name));
}
async function writeSheetItem(characterId, name, value) {
	return traceCall(
		"setSheetItem",
		[characterId, name, value],
		() => setSheetItem(characterId, name, value, "current", { allowThrow: true })
	);
}
async function writeComputed(characterId, name, value) {
	return traceCall(
		"setComputed",
		[characterId, name, value],
		() => setComputed({ characterId, property: name, args: [value] })
	);
}

// src/roll20/players.ts
var SCRIPT_PLAYER_ID = "API";
var isGm = (playerId) => playerId === SCRIPT_PLAYER_ID || playerIsGM(playerId);
var getPlayer = (id) => getObj("player", id);
var getAllPlayers = () => findObjs({ _type: "player" });
function getControlledByIds(object) {
	return getTextProperty(object, "controlledby").split(",").map((id) => id.trim()).filter(Boolean);
}
function getControllingPlayers(object) {
	const controllerIds = getControlledByIds(object);
	const playerIds = controllerIds.includes("all") ? getAllPlayers().map(({ id }) => id) : controllerIds.filter(getPlayer);
	return playerIds.filter((id) => !isGm(id));
}

// src/util/function.ts
var noop = () => void 0;

// src/roll20/sandbox.ts
var unhandledErrorHandler = noop;
function setUnhandledErrorHandler(handler) {
	unhandledErrorHandler = handler;
}
function logLine(message) {
	log(`HardKnocks: ${message}`);
}
function reportUnhandledError(error) {
	logLine(String(error?.stack ?? error));
	try {
		unhandledErrorHandler(error);
	} catch {
		logLine("the fault could not be whispered to the GM.");
	}
}
function withErrorHandler(handler, handleError = reportUnhandledError) {
	return (...args) => {
		try {
			Promise.resolve(handler(...args)).catch(handleError);
		} catch (error) {
			handleError(error);
		}
	};
}
function withEventTracing(event, handler) {
	return withErrorHandler((...args) => {
		traceEvent(event, args);
		return handler(...args);
	});
}
function addEventHandler(event, handler) {
	on(event, withEventTracing(event, handler));
}
function scheduleTimeout(delayMs, task) {
	setTimeout(withErrorHandler(task), delayMs);
}
function sleep(delayMs) {
	return new Promise((resolve) => scheduleTimeout(delayMs, () => resolve(void 0)));
}
function withTimeout(timeoutMs, promise) {
	return Promise.race([promise.catch(noop), sleep(timeoutMs)]);
}
var getGlobalState = () => state;

// src/roll20/chat.ts
var PUBLIC_AUDIENCE = "everyone";
var GM_AUDIENCE = "gm";
var getAudienceOfPlayer = (playerId) => isGm(playerId) ? GM_AUDIENCE : playerId;
var ADDRESS_REFRESH_DELAY_MS = 1e3;
var whisperAddresses = new Map();
function invalidateWhisperAddresses() {
	if (whisperAddresses) scheduleTimeout(ADDRESS_REFRESH_DELAY_MS, getWhisperAddresses);
	whisperAddresses = void 0;
}
function getWhisperAddresses() {
	whisperAddresses ?? (whisperAddresses = buildWhisperAddresses());
	return whisperAddresses;
}
var getWhisperAddress = (audience) => audience === GM_AUDIENCE ? GM_AUDIENCE : getWhisperAddresses().get(audience);
function buildWhisperAddresses() {
	const players = getAllPlayers().map((player) => ({
		name: getTextProperty(player, "_displayname"),
		recipientIds: player.id
	}));
	const characters = getAllCharacters().map((character) => ({
		name: getTextProperty(character, "name"),
		recipientIds: getControllingPlayers(character).join()
	}));
	const targets = [...players, ...characters];
	return new Map(
		players.map(({ recipientIds: playerId }) => [playerId, findWhisperAddress(playerId, targets)])
	);
}
function findWhisperAddress(playerId, targets) {
	const ownNames = targets.filter(({ recipientIds }) => recipientIds === playerId).map(({ name }) => name);
	const otherNames = targets.filter(({ recipientIds }) => recipientIds !== playerId).map(({ name }) => name.toLowerCase());
	const isSafeName = (name) => !/^(gm)?$|["\r\n]|\[\[|[@%?&]\{/i.test(name);
	const fullName = ownNames.find(
		(name) => isSafeName(name) && !otherNames.includes(name.toLowerCase())
	);
	if (fullName) return `"${fullName}"`;
	const firstWord = ownNames[0].split(/\s/)[0];
	const isAmbiguous = otherNames.some((name) => name.startsWith(firstWord.toLowerCase()));
	return isSafeName(firstWord) && !isAmbiguous ? firstWord : void 0;
}
function getReachableAudience(audience) {
	return audience === PUBLIC_AUDIENCE || getWhisperAddress(audience) ? audience : GM_AUDIENCE;
}
function sendMessage(audience, html2) {
	const recipient = getReachableAudience(audience);
	const whisperPrefix = recipient === PUBLIC_AUDIENCE ? "" : `/w ${getWhisperAddress(recipient)} `;
	logTrace("sendChat", whisperPrefix);
	sendChat("HardKnocks", whisperPrefix + html2);
}

// src/roll20/self-test.ts
function readTrackerProperties() {
	const campaign = Campaign();
	return {
		turnorder: campaign.get("turnorder") ?? "",
		initiativepage: campaign.get("initiativepage") ?? false
	};
}
function writeTrackerProperties(values) {
	setProperties(Campaign(), values);
}
function removeObject(object) {
	object.remove();
}
function getVersions() {
	const { sandboxVersion, nodeVersion } = Campaign();
	const hardKnocks = API_Meta.HardKnocks;
	return { hardKnocks: hardKnocks?.version, selfTest: "1.5.0", sandboxVersion, nodeVersion };
}
function acquireSelfTestLock() {
	const metadata = API_Meta.HardKnocksSelfTest;
	const wasLocked = metadata.isLocked;
	metadata.isLocked = true;
	return !wasLocked;
}

// src/util/number.ts
var MAX_MAGNITUDE = 1e9;
function toNumber(value) {
	if (typeof value !== "number" && typeof value !== "string") return void 0;
	const text = String(value).trim().replace(/^[\u2212\u2013]/, "-");
	if (!/^[+-]?(\d+(\.\d*)?|\.\d+)$/.test(text)) return void 0;
	return Math.max(-MAX_MAGNITUDE, Math.min(MAX_MAGNITUDE, Number(text)));
}
function toHp(value) {
	const number = toNumber(value);
	return number === void 0 ? void 0 : Math.ceil(number) || 0;
}
var toFieldHp = (value) => typeof value === "string" && /^\s*([+\u2212\u2013]|-\d*\.)/.test(value) ? void 0 : toHp(value);

// src/roll20/tokens.ts
var BAR_NUMBERS = [1, 2, 3, 4];
var characterIdByTokenId = new Map();
var tokenIdsByCharacterId = new Map();
var getToken = (id) => getObj("graphic", id);
function unindexToken(id) {
	tokenIdsByCharacterId.get(characterIdByTokenId.get(id) ?? "")?.delete(id);
	characterIdByTokenId.delete(id);
}
function indexToken(token) {
	const characterId = getTextProperty(token, "represents");
	if (characterIdByTokenId.get(token.id) !== characterId) unindexToken(token.id);
	characterIdByTokenId.set(token.id, characterId);
	if (characterId) {
		const tokenIds = tokenIdsByCharacterId.get(characterId) ?? new Set();
		tokenIdsByCharacterId.set(characterId, tokenIds.add(token.id));
	}
	return characterId;
}
var getAllTokens = () => findObjs({ _type: "graphic" });
var getTokenCharacterId = (token) => characterIdByTokenId.get(token.id) ?? indexToken(token);
function readBar(token, bar, valueType = "value") {
	return toFieldHp(token.get(`bar${bar}_${valueType}`));
}
function getTokenMarkers(token) {
	return getTextProperty(token, "statusmarkers").split(",").filter(Boolean);
}
var BUILT_IN_MARKER_TAGS = "red blue green brown purple pink yellow dead".split(" ");
var DEFAULT_SET_MARKER_TAGS = `skull sleepy half-heart half-haze interdiction snail lightning-helix spanner
chained-heart chemical-bolt death-zone drink-me edge-crack ninja-mask stopwatch fishing-net
overdrive strong fist padlock three-leaves fluffy-wing pummeled tread arrowed aura back-pain
black-flag bleeding-eye bolt-shield broken-heart cobweb broken-shield flying-flag radioactive
trophy broken-skull frozen-orb rolling-bomb white-tower grab screaming grenade sentry-gun
all-for-one angel-outfit archery-target`.split(/\s+/);

// src/roll20/scripts.ts
var getInstalledScriptApi = () => typeof HardKnocks === "undefined" ? void 0 : HardKnocks;

// src/self-test/polling.ts
var TIMEOUT_MS = 1e4;
async function waitUntil(predicate, { timeoutMs = TIMEOUT_MS, intervalMs = 100 } = {}) {
	const deadline = Date.now() + timeoutMs;
	while (!await predicate()) {
		if (Date.now() >= deadline) return false;
		await sleep(intervalMs);
	}
	return true;
}

// src/self-test/hardknocks.ts
var HardKnocksUnavailableError = class extends Error {
};
var messageListeners = new Set();
function handleScriptMessage({ playerid, content }) {
	if (playerid === SCRIPT_PLAYER_ID) for (const listener of messageListeners) listener(content);
}
async function sendAndParseReply(command, parseReply) {
	let listener;
	const replyPromise = new Promise((resolve) => {
		listener = (content) => {
			const value = parseReply(content);
			if (value !== void 0) resolve(value);
		};
		messageListeners.add(listener);
	});
	sendMessage(PUBLIC_AUDIENCE, command);
	const reply = await withTimeout(TIMEOUT_MS, replyPromise);
	messageListeners.delete(listener);
	if (reply === void 0) throw new HardKnocksUnavailableError(`"${command}" got no answer.`);
	return reply;
}
async function sendCommand(command) {
	await sendAndParseReply(command, (content) => content.trim() === command ? "" : void 0);
}
var announceWrites = () => sendCommand("!hk-selftest-wrote");
async function getStatus(id) {
	const queryStatus = getInstalledScriptApi()?.status;
	if (!queryStatus) throw new HardKnocksUnavailableError("HardKnocks is not installed.");
	const reply = await withTimeout(
		TIMEOUT_MS,
		queryStatus(id).then((status) => ({ status }))
	);
	if (!reply) throw new HardKnocksUnavailableError("HardKnocks.status got no answer.");
	return reply.status;
}
var decodeEntities = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code)));
var cachedSettings = new Map();
var invalidateSettings = () => cachedSettings.clear();
async function getSetting(name) {
	const pattern = new RegExp(`>${name} is ([^<]*)\\.<`);
	const value = cachedSettings.get(name) ?? decodeEntities(
		await sendAndParseReply(`!hk config ${name}`, (content) => pattern.exec(content)?.[1])
	);
	cachedSettings.set(name, value);
	return value;
}
async function setSetting(name, value) {
	cachedSettings.delete(name);
	try {
		await sendAndParseReply(
			`!hk config ${name} ${value}`,
			(content) => content.includes(`>${name} is now ${value}.<`) ? value : void 0
		);
	} catch {
		return false;
	}
	cachedSettings.set(name, value);
	return true;
}
async function getMarkerTags(markers) {
	const tags = new Set();
	for (const [name, value] of Object.entries(markers)) {
		const tag = value ? await getSetting(`marker-${name}`) : "none";
		if (tag !== "none") tags.add(value === true || tag === "dead" ? tag : `${tag}@${value}`);
	}
	return [...tags].sort();
}

// src/sheets/links.ts
var LINKS_BY_ATTRIBUTE_NAME = { hp: "hp", hp_temp: "temp" };
var linksByTokenId = new Map();
function invalidateBarLinks(tokenId) {
	linksByTokenId.delete(tokenId);
}
function readBarLink(token, bar) {
	const link = getTextProperty(token, `bar${bar}_link`);
	const characterId = getTokenCharacterId(token);
	const attribute = link ? getAttribute(link) : void 0;
	if (!attribute && (!link || !characterId || link.startsWith("-"))) return "none";
	if (attribute && attribute.get("_characterid") !== characterId) return "foreign";
	const name = attribute ? getAttributeName(attribute) : link.replace("sheetattr_", "");
	if (attribute && name === "hp") setPreferredAttribute(characterId, name, attribute);
	return LINKS_BY_ATTRIBUTE_NAME[name] ?? "other";
}
function getBarLinks(token) {
	const links = linksByTokenId.get(token.id) ?? BAR_NUMBERS.map((bar) => readBarLink(token, bar));
	linksByTokenId.set(token.id, links);
	return links;
}
var findLinkedBar = (token, link) => getBarLinks(token).indexOf(link) + 1;

// src/rules/dice/roll-results.ts
function getGroupNaturalD20({ rolls = [], results = [] }) {
	const naturals = rolls.map((member) => getNaturalD20({ rolls: member }));
	const keptIndex = results.findIndex(({ d }) => !d);
	const d20Index = naturals.findIndex(Boolean);
	if (naturals[keptIndex] || d20Index < 0) return naturals[keptIndex];
	const keptTotal = results[keptIndex]?.v ?? NaN;
	const d20Total = results[d20Index]?.v ?? NaN;
	const adjustedFace = naturals[d20Index] + keptTotal - d20Total;
	const isValidFace = Number.isInteger(adjustedFace) && adjustedFace >= 1 && adjustedFace <= 20;
	return isValidFace ? adjustedFace : naturals[d20Index];
}
function getNaturalD20({ rolls = [] }) {
	for (const term of rolls) {
		if (term.type === "R" && term.sides === 20 && term.dice)
			return term.results?.find(({ d }) => !d)?.v;
		const groupNatural = term.type === "G" ? getGroupNaturalD20(term) : void 0;
		if (groupNatural) return groupNatural;
	}
	return void 0;
}

// src/self-test/hero/sheet-2014.ts
var BOX_PREFIXES = { successes: "deathsave_succ", failures: "deathsave_fail" };
var BOX_NUMBERS = [1, 2, 3];
var DEFAULTED_RESOURCE_NAMES = [
	"ac",
	"spell_save_dc",
	"hit_dice",
	...[1, 2, 3, 4, 5, 6, 7, 8, 9].map((level) => `lvl${level}_slots_expended`)
];
var OPTIONAL_RESOURCE_PATTERN = /^(class|other)_resource$|_resource_(left|right)$/;
var TestSheet2014 = class {
	constructor(characterId) {
		this.characterId = characterId;
		this.year = 2014;
	}
	readField(name) {
		return toNumber(readAttribute(this.characterId, name));
	}
	writeField(name, current) {
		writeAttribute(this.characterId, name, { current });
	}
	isTicked(name) {
		return ["on", "1"].includes(readAttribute(this.characterId, name));
	}
	readCombatValues() {
		const countTicked = (kind) => BOX_NUMBERS.filter((box) => this.isTicked(BOX_PREFIXES[kind] + box)).length;
		return {
			hp: this.readField("hp"),
			tempHp: this.readField("hp_temp") ?? 0,
			boxes: { successes: countTicked("successes"), failures: countTicked("failures") }
		};
	}
	async readNumber(name) {
		return this.readField(name);
	}
	/** A blank `hit_dice` means that none are spent. Its maximum can be "3d10". */
	async readHitDice() {
		const max = parseInt(readAttribute(this.characterId, "hit_dice", "max"), 10) || 0;
		return { remaining: this.readField("hit_dice") ?? max, max };
	}
	/** Despite its name, `slots_expended` holds the remaining slots. */
	hasFirstLevelSlot() {
		return !!this.readField("lvl1_slots_expended");
	}
	async readInitiativeBonus() {
		return (this.readField("perception_bonus") ?? 0) + (this.readField("initmod") ?? 0);
	}
	/** `r1` is the roll, unless a mode selects `r2`. `global` is a bonus such as Bless. */
	parseD20({ content, inlinerolls = [] }) {
		const [first, second, bonus] = ["r1", "r2", "global"].map((field) => {
			const index = new RegExp(`\\{\\{${field}=\\$\\[\\[(\\d+)`).exec(content)?.[1];
			return inlinerolls[Number(index)]?.results;
		});
		const margin = first && second ? second.total - first.total : 0;
		const usesSecond = content.includes(margin > 0 ? "{{advantage=1" : "{{disadvantage=1");
		const roll = margin && usesSecond ? second : first;
		return {
			natural: roll && getNaturalD20(roll),
			total: roll && roll.total + (bonus?.total ?? 0)
		};
	}
	readResources() {
		const optionalNames = getAttributes(this.characterId).filter((attribute) => OPTIONAL_RESOURCE_PATTERN.test(getAttributeName(attribute))).map((attribute) => attribute.get("name"));
		const names = [...DEFAULTED_RESOURCE_NAMES, ...optionalNames];
		return Object.fromEntries(names.map((name) => [name, readAttribute(this.characterId, name)]));
	}
	findChangedResources(original) {
		const current = this.readResources();
		return Object.fromEntries(
			Object.entries(original).filter(([name, value]) => (current[name] ?? value) !== value)
		);
	}
	async writeHp(hp) {
		this.writeField("hp", hp);
	}
	writeTempHp(tempHp) {
		this.writeField("hp_temp", tempHp || "");
	}
	writeBoxes(boxes) {
		for (const kind of ["successes", "failures"]) {
			for (const box of BOX_NUMBERS) {
				const name = BOX_PREFIXES[kind] + box;
				const shouldBeTicked = box <= boxes[kind];
				if (shouldBeTicked !== this.isTicked(name))
					this.writeField(name, shouldBeTicked ? "on" : "0");
			}
		}
	}
	writeResources(resources) {
		for (const [name, value] of Object.entries(resources)) this.writeField(name, value ?? "");
	}
	spendAllHitDice() {
		this.writeField("hit_dice", 0);
	}
	spendFirstLevelSlots() {
		this.writeField("lvl1_slots_expended", 0);
	}
};

// src/self-test/hero/sheet-2024.ts
var FIRST_LEVEL_SLOTS_PATH = "spellSlots/currentByLevel/FIRST";
var INTEGRANTS_PATH = "integrants/integrants";
function getValue(root, path) {
	return path.split("/").reduce((node, key) => isJsonObject(node) ? node[key] : void 0, root);
}
function setValue(root, path, value) {
	const keys = path.split("/");
	const lastKey = keys.pop();
	const parent = keys.reduce((node, key) => node[key] ?? (node[key] = {}), root);
	parent[lastKey] = value;
}
function getChildPaths(root, path) {
	const node = getValue(root, path);
	return isJsonObject(node) ? Object.keys(node).map((key) => `${path}/${key}`) : [];
}
function findResourcePaths(store) {
	const findIntegrants = (key, value) => getChildPaths(store, INTEGRANTS_PATH).filter(
		(path) => getValue(store, `${path}/${key}`) === value
	);
	return [
		...getChildPaths(store, "rest/usedHitDiceData").map((path) => `${path}/usedHitDice`),
		...getChildPaths(store, "spellSlots").flatMap((path) => getChildPaths(store, path)),
		...findIntegrants("type", "Resource").map((path) => `${path}/value`),
		...findIntegrants("hitpointType", "Temporary").map((path) => `${path}/valueFormula/flatValue`)
	].filter((path) => !isJsonObject(getValue(store, path)));
}
function readStore(characterId) {
	const rawValue = findAttribute(characterId, "store")?.get("current");
	const store = typeof rawValue === "string" ? parseJson(rawValue) : rawValue;
	return isJsonObject(store) ? store : void 0;
}
var TestSheet2024 = class {
	constructor(characterId) {
		this.characterId = characterId;
		this.year = 2024;
	}
	writeStore(valuesByPath) {
		const store = readStore(this.characterId);
		if (!store) return;
		const current = cloneJson(store);
		for (const [path, value] of Object.entries(valuesByPath)) setValue(current, path, value);
		writeAttribute(this.characterId, "store", { current });
	}
	readCombatValues() {
		const hitpoints = readStore(this.characterId)?.hitpoints;
		const readCount = (path) => toNumber(getValue(hitpoints, path)) ?? 0;
		return {
			hp: toNumber(getValue(hitpoints, "currentHP")),
			tempHp: readCount("tempHP"),
			boxes: {
				successes: readCount("deathSaves/successes"),
				failures: readCount("deathSaves/failures")
			},
			areBoxesOpen: getValue(hitpoints, "deathSaves/open") === true
		};
	}
	async readNumber(name) {
		const readPromise = readSheetItem(this.characterId, name).then((value) => ({ value }));
		const reply = await withTimeout(TIMEOUT_MS, readPromise);
		if (!reply) throw new Error(`getSheetItem for "${name}" got no answer.`);
		return toNumber(reply.value);
	}
	async readHitDice() {
		const [remaining = 0, max = 0] = await Promise.all(
			["hit_dice", "hit_dice_max"].map((name) => this.readNumber(name))
		);
		return { remaining, max };
	}
	hasFirstLevelSlot() {
		return !!toNumber(getValue(readStore(this.characterId), FIRST_LEVEL_SLOTS_PATH));
	}
	async readInitiativeBonus() {
		const [perception = 0, initiative = 0, dexterity = 0] = await Promise.all(
			["perception_bonus", "initiative_bonus", "dexterity_mod"].map(
				(name) => this.readNumber(name)
			)
		);
		return perception + Math.round(initiative - dexterity);
	}
	/** The totals in `rolls` exclude the modifiers, so `total` is read from the card's HTML. */
	parseD20({ content, rolls }) {
		const results = rolls?.Base?.results;
		const totalTag = content.split("<").find((tag) => tag.includes("die__total--preferred"));
		return {
			natural: results && getNaturalD20(results),
			total: toNumber(/data-result="([^"]*)"/.exec(totalTag ?? "")?.[1])
		};
	}
	readResources() {
		const store = readStore(this.characterId) ?? {};
		const entries = findResourcePaths(store).map((path) => [path, getValue(store, path) ?? null]);
		return Object.fromEntries(entries);
	}
	/** The sheet creates a pool of Hit Dice at its first use, so a new field's original is 0. */
	findChangedResources(original) {
		const changes = {};
		for (const [path, value] of Object.entries(this.readResources())) {
			const originalValue = path in original ? original[path] : 0;
			if (JSON.stringify(value) !== JSON.stringify(originalValue)) changes[path] = originalValue;
		}
		return changes;
	}
	writeHp(hp) {
		return writeComputed(this.characterId, "hp", hp).catch(noop);
	}
	writeTempHp(tempHp) {
		this.writeStore({ "hitpoints/tempHP": tempHp });
	}
	writeBoxes(boxes) {
		this.writeStore({
			"hitpoints/deathSaves/successes": boxes.successes,
			"hitpoints/deathSaves/failures": boxes.failures,
			"hitpoints/deathSaves/open": false
		});
	}
	writeResources(resources) {
		this.writeStore(resources);
	}
	spendAllHitDice() {
		writeSheetItem(this.characterId, "hit_dice", 0).catch(noop);
	}
	spendFirstLevelSlots() {
		this.writeStore({ [FIRST_LEVEL_SLOTS_PATH]: 0 });
	}
};

// src/self-test/hero/hero.ts
var MAX_NAME_LENGTH = 80;
var getCharacterName = (character) => Array.from(getTextProperty(character, "name")).slice(0, MAX_NAME_LENGTH).join("");
function getSheetName(characterId) {
	const character = getCharacter(characterId);
	return character ? getTextProperty(character, "charactersheetname") : "";
}
function createTestSheet(characterId) {
	const sheetName = getSheetName(characterId);
	const is2024 = sheetName ? sheetName === "dnd2024byroll20" : !!readStore(characterId);
	return is2024 ? new TestSheet2024(characterId) : new TestSheet2014(characterId);
}
function findHpBar(token) {
	indexToken(token);
	invalidateBarLinks(token.id);
	return findLinkedBar(token, "hp");
}
var findLinkedTokens = (characterId) => getAllTokens().filter((token) => token.get("represents") === characterId && findHpBar(token));
function findHero(tokenId) {
	const token = getToken(tokenId);
	const character = token && getCharacter(getTextProperty(token, "represents"));
	if (!character) return void 0;
	const bar = findHpBar(token);
	if (!bar) return void 0;
	return { characterId: character.id, tokenId, bar, name: getCharacterName(character) };
}

// src/cards/html.ts
var Html = class {
	constructor(markup) {
		this.markup = markup;
	}
};
function toMarkup(content) {
	if (content instanceof Html) return content.markup;
	if (Array.isArray(content)) return content.map(toMarkup).join("");
	if (content === false || content === void 0) return "";
	return String(content).replace(/[\p{Cc}\u2028\u2029]+/gu, " ").replace(/[&<>"[\]{}@%?#|`~*$\\]|:(?=\/)/g, (character) => `&#${character.charCodeAt(0)};`);
}
function html(parts, ...values) {
	return new Html(parts.map((part, index) => part + toMarkup(values[index])).join(""));
}
function joinHtml(items, separator) {
	const separatedItems = items.filter(Boolean).map((item, index) => index > 0 ? [separator, item] : item);
	return html`${separatedItems}`;
}
var flattenContent = (content) => Array.isArray(content) ? content.flatMap(flattenContent) : [content].filter(Boolean);

// src/cards/components.ts
var TONE_STYLES = {
	plain: html`background:#39424e;color:#fff`,
	good: html`background:#25633a;color:#fff`,
	danger: html`background:#9c2323;color:#fff`,
	warning: html`background:#855200;color:#fff`,
	dead: html`background:#17171a;color:#fff`,
	glory: html`background:#2a1608;color:#ffd467`
};
var BUTTON_STYLE = html`display:inline-block;margin:3px 4px 0 0;padding:3px 8px;border-radius:4px;font-size:12px;text-decoration:none;border:1px solid #39424e`;
var GM_ROW_STYLE = html`margin-top:5px;border-top:1px solid #e2dccd;font-size:11px;color:#555049`;
var GM_BUTTON_STYLE = html`display:inline-block;padding:2px 3px;border:0;background:#fbf8f1;color:#555049;text-decoration:underline`;
function renderButton(label, command, { isPrimary = false } = {}) {
	const colourStyle = isPrimary ? html`${TONE_STYLES.plain};font-weight:bold` : html`background:#fff;color:#28303a`;
	return html`<a href="${command}" style="${BUTTON_STYLE};${colourStyle}">${label}</a>`;
}
var GmButton = class extends Html {
};
var isGmButton = (content) => content instanceof GmButton;
function renderRollQuery(question, ...answers) {
	return html`?{${joinHtml([question, ...answers], html`|`)}}`;
}
var renderLine = (content) => html`<div style="margin:2px 0">${content}</div>`;
var renderBold = (content) => html`<b>${content}</b>`;
function renderSmallText(content) {
	return html`<div style="margin:2px 0;font-size:11px;line-height:14px;color:#555049">${content}</div>`;
}
function renderButtonRow(...content) {
	const buttons = flattenContent(content);
	const gmButtons = buttons.filter(isGmButton);
	const playerButtons = buttons.filter((button) => !isGmButton(button));
	const gmRow = gmButtons.length > 0 && html`<div style="${GM_ROW_STYLE}">GM ${gmButtons}</div>`;
	return playerButtons.length ? html`<div>${playerButtons}</div>${gmRow}` : gmRow;
}
function renderPanel(title, body, tone = "plain", label = "") {
	const tag = label && html`<span style="float:right;margin-left:8px;font-size:11px">${label}</span> `;
	const header = html`<div style="padding:3px 8px;font-weight:bold;${TONE_STYLES[tone]}">${tag}${title}</div>`;
	return html`${header}${renderPanelBody(body)}`;
}
var renderPanelBody = (content) => html`<div style="padding:4px 8px 6px">${content}</div>`;
function renderCard(panels) {
	return html`<div style="border:1px solid #6f695e;border-radius:6px;overflow:hidden;background:#fbf8f1;color:#221f1a;font-size:13px;font-style:normal;line-height:18px;text-align:left;word-wrap:break-word">${panels}</div>`;
}

// src/roll20/tracker.ts
var getTurnOrderJson = () => getTextProperty(Campaign(), "turnorder").trim() || "[]";
function readTurnOrder() {
	const rows = parseJson(getTurnOrderJson());
	const isRow = (row) => isJsonObject(row) && "id" in row;
	return Array.isArray(rows) && rows.every(isRow) ? rows : void 0;
}
var isTrackerOpen = () => Boolean(Campaign().get("initiativepage"));

// src/self-test/restore/other-heroes.ts
var NO_TICKS = { successes: 0, failures: 0 };
async function findHeroes() {
	const linkedIds = new Set(
		getAllTokens().filter((token) => getTextProperty(token, "represents") && findHpBar(token)).map((token) => token.get("represents"))
	);
	const heroes = [];
	for (const character of getAllCharacters()) {
		const isInUse = getControllingPlayers(character).length > 0 && !character.get("archived");
		const status = (isInUse || linkedIds.has(character.id)) && await getStatus(character.id);
		if (status && status.role === "hero")
			heroes.push({ characterId: character.id, name: getCharacterName(character), status });
	}
	return heroes;
}
async function getExpectedBoxes(status) {
	if (await getSetting("death-rule") !== "last-stand")
		return { successes: status.successes, failures: Math.max(status.failures, status.carried) };
	const tickCount = 6 - status.saves;
	return { successes: Math.max(0, tickCount - 3), failures: Math.min(3, tickCount) };
}
async function hasUnknownTicks({ characterId, status }) {
	const { boxes } = createTestSheet(characterId).readCombatValues();
	return !isJsonEqual(boxes, NO_TICKS) && !isJsonEqual(boxes, await getExpectedBoxes(status));
}
function isDown({ status: { condition, hp, maxHp } }) {
	return condition !== "dead" && (condition !== "up" || hp <= 0 && maxHp > 0);
}
async function isSecretlyDead({ characterId, status }) {
	if (status.condition !== "dead") return false;
	const [unconsciousTag] = await getMarkerTags({ unconscious: true });
	return getAllTokens().some(
		(token) => token.get("represents") === characterId && getTokenMarkers(token).some((tag) => tag === unconsciousTag)
	);
}

// src/self-test/preconditions.ts
var MIN_MAX_HP = 4;
async function filterHeroes(heroes, predicate) {
	const matches = [];
	for (const hero of heroes) if (await predicate(hero)) matches.push(hero);
	return matches;
}
var findHeroesWithUnknownTicks = async () => filterHeroes(await findHeroes(), hasUnknownTicks);
var isFitForTest = ({ condition, hp, maxHp }) => condition === "up" && hp > 0 && maxHp >= MIN_MAX_HP;
var HERO_CHECKS = [
	{ reason: "down", isViolated: isDown },
	{ reason: "secret-death", isViolated: isSecretlyDead },
	{ reason: "unknown-ticks", isViolated: hasUnknownTicks }
];
async function findStartViolation({ characterId, name }, heroes) {
	const status = await getStatus(characterId);
	if (status?.role !== "hero") return { reason: "not-a-hero", names: [name] };
	if (!isFitForTest(status)) return { reason: "unfit-hero", names: [name] };
	if (isTrackerOpen()) return { reason: "tracker-open", names: [] };
	for (const { reason, isViolated } of HERO_CHECKS) {
		const names = (await filterHeroes(heroes, isViolated)).map((hero) => hero.name);
		if (names.length) return { reason, names };
	}
	return void 0;
}

// src/self-test/output/cards.ts
var COMMAND_NAME = "!hk-selftest";
var HANDOUT_NAME = "HardKnocks self-test";
var MAX_LISTED_NAMES = 8;
var MAX_ERROR_LENGTH = 300;
var renderSelfTestCard = (body, tone) => renderCard(renderPanel("Self-test", body, tone));
var renderNotice = (text, ...buttons) => renderSelfTestCard([renderLine(text), renderButtonRow(buttons)]);
var STOP_BUTTON = renderButton("Stop", `${COMMAND_NAME} stop`);
var NOTICE_CARDS = {
	gmOnly: renderNotice("Only the GM can run the self-test."),
	usage: renderNotice(`Type ${COMMAND_NAME} to begin, or ${COMMAND_NAME} stop to end it.`),
	selectToken: renderNotice(
		`Select one token of a spare hero, with a bar linked to the sheet's HP. Then type ${COMMAND_NAME} again.`
	),
	notRunning: renderNotice("No self-test is running."),
	stepOver: renderNotice("That step is over."),
	stopping: renderNotice("Stopping.")
};
var ALREADY_RUNNING_CARD = renderNotice(
	"A self-test has not ended yet. Stop ends it, and puts the game back.",
	STOP_BUTTON
);
var STARTED_CARD = renderNotice(
	'The automatic part takes one or two minutes. Ignore the cards that go by, and touch nothing until a card says "Your turn".',
	STOP_BUTTON
);
var RESTORING_CARD = renderNotice("Putting the game back. Wait for the result.");
var renderStartButton = (label, subcommand, { tokenId }) => renderButton(label, `${COMMAND_NAME} ${subcommand} ${tokenId}`, { isPrimary: true });
function renderIntroductionCard(hero) {
	return renderSelfTestCard([
		renderLine(["This takes about five minutes. Run it in ", renderBold("a copy of your game.")]),
		renderLine([
			"It will hit, heal and rest ",
			renderBold(hero.name),
			". That changes HP, markers, death save boxes, the shield, Hit Dice, spell slots, resources and the spell save DC."
		]),
		renderLine(
			"It will also change the turn tracker and some settings. One is the death rule, which shows in every hero's boxes."
		),
		renderLine("All of that is put back at the end. The cards stay in the chat."),
		renderButtonRow(renderStartButton("Start", "start", hero)),
		renderSmallText(`${COMMAND_NAME} stop ends it at any point.`)
	]);
}
function describeViolation({ reason, names }) {
	const suffix = names.length > MAX_LISTED_NAMES ? " and more" : "";
	const nameList = names.slice(0, MAX_LISTED_NAMES).join(", ") + suffix;
	const prefix = "The test changes the death rule, which";
	return {
		"not-a-hero": `HardKnocks does not count ${nameList} as a hero. Select a hero's token, or type !hk check to learn why.`,
		"unfit-hero": `${nameList} must be up, with a maximum of at least ${MIN_MAX_HP} HP.`,
		"tracker-open": "Close the turn tracker first. The test needs it for itself.",
		down: `${prefix} needs every hero up or dead. First heal ${nameList}.`,
		"secret-death": `${prefix} would give away a secret death. First reveal that of ${nameList}.`,
		"unknown-ticks": `${prefix} would wipe the death save boxes of ${nameList}. HardKnocks does not count those ticks, so it could not put them back.`
	}[reason];
}
function renderViolationCard(violation, hero) {
	const retryButton = violation.reason === "unknown-ticks" ? renderStartButton("Clear them and start", "clear", hero) : renderStartButton("Start", "start", hero);
	return renderSelfTestCard(
		[
			renderLine(describeViolation(violation)),
			renderButtonRow(violation.reason !== "not-a-hero" && retryButton)
		],
		"warning"
	);
}
function renderPromptCard(step, { instruction, question }, previousResult) {
	const formatCommand = (subcommand) => `${COMMAND_NAME} ${subcommand} ${step.id}`;
	const questionButton = !!question && renderButton("Ask me", html`${formatCommand("answer")} ${renderRollQuery(question)}`, {
		isPrimary: true
	});
	const body = [
		previousResult && renderSmallText(`Last step: ${previousResult.title}, ${previousResult.outcome}.`),
		renderLine(renderBold(instruction)),
		renderSmallText('Then wait for the next "Your turn". If nothing happens, click "I did that".'),
		renderButtonRow(
			questionButton,
			renderButton("Skip", formatCommand("skip")),
			renderButton("I did that", formatCommand("check")),
			STOP_BUTTON
		)
	];
	const label = `${step.number} of ${step.count}`;
	return renderCard(renderPanel("Self-test: Your turn", body, "warning", label));
}
function formatOutcomeCounts(results) {
	return ["PASS", "FAIL", "SKIPPED"].map((name) => `${results.filter(({ outcome }) => outcome === name).length} ${name}`).join(", ");
}
function formatResultDetails({ reason, mismatches }) {
	const lines = mismatches.map(
		({ name, expected, actual }) => `${name}: expected ${expected}, actual ${actual}`
	);
	return reason ? [reason, ...lines] : lines;
}
function renderResultCard(results) {
	const failures = results.filter(({ outcome }) => outcome === "FAIL");
	const passTone = results.every(({ outcome }) => outcome === "PASS") ? "good" : "plain";
	return renderSelfTestCard(
		[
			renderLine(renderBold(formatOutcomeCounts(results))),
			failures.map(({ title, reason }) => [
				renderLine(`FAIL: ${title}`),
				!!reason && renderSmallText(reason)
			]),
			renderLine(
				`The report is the handout "${HANDOUT_NAME}" in your Journal. Send its text to whoever gave you HardKnocks, even if nothing failed.`
			)
		],
		failures.length ? "danger" : passTone
	);
}
var renderErrorCard = (error) => renderSelfTestCard(renderLine(String(error).slice(0, MAX_ERROR_LENGTH)), "danger");

// src/self-test/record.ts
var STATE_KEY = "HardKnocksSelfTest";
var createFindings = () => ({
	results: [],
	quirks: {},
	measurements: {},
	rawEvents: {}
});
function getRunRecord() {
	const record = getGlobalState()[STATE_KEY];
	return isJsonObject(record) ? record : void 0;
}
function saveRunRecord(record) {
	getGlobalState()[STATE_KEY] = record;
}
function deleteRunRecord() {
	delete getGlobalState()[STATE_KEY];
}

// src/roll20/journal.ts
var findHandoutsByName = (name) => findObjs({ _type: "handout", name });
function createHandout(name, { isPublic }) {
	return createObject("handout", { name, inplayerjournals: isPublic ? "all" : "" });
}
async function readGmNotes(handout) {
	const callbackApi = handout;
	return toText(await new Promise((resolve) => callbackApi.get("gmnotes", resolve)));
}

// src/self-test/output/report.ts
var MAX_EVENT_COUNT = 12;
var MAX_ROLL_COUNT = 2;
var MAX_EVENT_LENGTH = 16e3;
function serializeEvents(events) {
	const rolls = events.filter(({ type }) => type === "roll").slice(0, MAX_ROLL_COUNT);
	const changes = events.filter(({ type }) => type !== "roll" && type !== "card").slice(0, MAX_EVENT_COUNT);
	const keptEvents = events.filter((event) => rolls.includes(event) || changes.includes(event));
	return keptEvents.map((event) => {
		const timeMs = event.timeMs - keptEvents[0].timeMs;
		return JSON.stringify({ ...event, timeMs }).slice(0, MAX_EVENT_LENGTH);
	});
}
async function observeSandboxQuirks({ characterId }, handout) {
	const { sandboxVersion } = getVersions();
	const startTimeMs = Date.now();
	const hasNotes = await withTimeout(TIMEOUT_MS, readGmNotes(handout)) !== void 0;
	return {
		...hasNotes && { notesDelay: Date.now() - startTimeMs },
		...sandboxVersion && { sandboxHasOldLabel: /^(default|experimental)$/i.test(sandboxVersion) },
		...createTestSheet(characterId).year === 2024 && {
			sheetNameIsBlank: !getSheetName(characterId)
		}
	};
}
var renderJson = (json) => html`<pre style="white-space:pre-wrap;word-break:break-all">${json}</pre>`;
function renderResultRow(result) {
	const outcome = result.outcome === "FAIL" ? html`<b>FAIL</b>` : result.outcome;
	const details = joinHtml(formatResultDetails(result), html`<br>`);
	return html`<tr><td>${outcome}</td><td>${result.title}</td><td>${details}</td></tr>`;
}
function renderReport({ characterId }, findings) {
	const { results, quirks, measurements, rawEvents } = findings;
	const environment = {
		date: (new Date()).toISOString(),
		...getVersions(),
		sheet: createTestSheet(characterId).year,
		sheetName: getSheetName(characterId)
	};
	const eventSections = Object.entries(rawEvents).map(
		([title, lines]) => html`<h4>${title}</h4>${lines.map(renderJson)}`
	);
	return html`${[
		html`<h2>${formatOutcomeCounts(results)}</h2>`,
		html`<p>Copy all of this text, and send it to whoever gave you HardKnocks. It holds heroes' names and the rolls that you made for the test, and no other chat.</p>`,
		html`<table><tbody>${results.map(renderResultRow)}</tbody></table>`,
		html`<h3>Game</h3>${renderJson(JSON.stringify(environment))}`,
		html`<h3>Measurements</h3>${renderJson(JSON.stringify(measurements))}`,
		html`<h3>Quirks</h3>${renderJson(JSON.stringify({ quirks }))}`,
		eventSections.length > 0 && html`<h3>Raw events and messages</h3>${eventSections}`
	]}`;
}
async function writeReport(hero, findings) {
	const handout = findHandoutsByName(HANDOUT_NAME)[0] ?? createHandout(HANDOUT_NAME, { isPublic: false });
	setProperties(handout, { inplayerjournals: "", controlledby: "", archived: false });
	const quirks = { ...findings.quirks, ...await observeSandboxQuirks(hero, handout) };
	setProperties(handout, { notes: renderReport(hero, { ...findings, quirks }).markup });
}

// src/self-test/restore/checkpoint.ts
var TEST_SHIELD_DR = 3;
var TEST_SHIELD_EXTRA_HP = 77;
var MAX_UNDO_COUNT = 15;
var CheckpointError = class extends Error {
};
function getTestShield({ snapshot }) {
	const maxHp = (snapshot.status.shield?.maxHp ?? 0) % 1e3 + TEST_SHIELD_EXTRA_HP;
	return { hp: maxHp, maxHp, dr: TEST_SHIELD_DR };
}
async function hasCheckpoint(session) {
	return (await session.getStatus()).shield?.maxHp === getTestShield(session).maxHp;
}
async function createCheckpoint(session) {
	const { dr, maxHp } = getTestShield(session);
	await session.sendCommand(`!shieldblock equip other --dr ${dr} --hp ${maxHp}`);
	if (!await hasCheckpoint(session))
		throw new CheckpointError('"!shieldblock equip" gave no shield.');
	await session.sendCommand("!hk rest long");
	await session.waitForIdle();
}
async function prepareHero(session) {
	await createCheckpoint(session);
	setProperties(session.token, { statusmarkers: "" });
}
async function undoThroughCheckpoint(session) {
	if (!await hasCheckpoint(session)) return;
	for (let undoCount = 0; undoCount < MAX_UNDO_COUNT; undoCount++) {
		await session.sendCommand("!hk undo");
		if (!await hasCheckpoint(session)) break;
	}
	await session.waitForIdle();
}
async function restoreResources(session) {
	const { sheet, snapshot } = session;
	const findChanges = () => sheet.findChangedResources(snapshot.resources);
	const changes = findChanges();
	if (!Object.keys(changes).length) return;
	await createCheckpoint(session);
	await session.sendCommand(`!hk damage ${session.maxHp}`);
	await session.waitForIdle();
	sheet.writeResources(changes);
	await announceWrites();
	await waitUntil(() => Object.keys(findChanges()).every((name) => !(name in changes)));
	await session.waitForIdle();
	await undoThroughCheckpoint(session);
	const remainingChanges = findChanges();
	if (Object.keys(remainingChanges).length) sheet.writeResources(remainingChanges);
}
function restoreTracker({ snapshot }) {
	if (!snapshot.tracker || isJsonEqual(snapshot.tracker, readTrackerProperties())) return false;
	writeTrackerProperties(snapshot.tracker);
	return true;
}
async function revertScenario(session) {
	if (restoreTracker(session)) await announceWrites();
	await session.waitForIdle();
	await undoThroughCheckpoint(session);
	if (await hasCheckpoint(session)) await session.sendCommand("!hk reset");
	await restoreResources(session);
}

// src/self-test/results.ts
var StepSkippedError = class extends Error {
};
function findMismatches(expected, actual) {
	return Object.keys(expected).filter((name) => !isJsonEqual(expected[name], actual[name])).map((name) => ({
		name,
		expected: JSON.stringify(expected[name]) ?? "no value",
		actual: JSON.stringify(actual[name]) ?? "no value"
	}));
}
function createResult(title, mismatches) {
	return { title, outcome: mismatches.length ? "FAIL" : "PASS", mismatches };
}
function createErrorResult(title, error) {
	const outcome = error instanceof StepSkippedError ? "SKIPPED" : "FAIL";
	const reason = error instanceof Error ? error.message : String(error);
	return { title, outcome, mismatches: [], reason };
}

// src/self-test/restore/restore.ts
var PROBE_ATTRIBUTE_NAME = "hardknocks_self_test";
var prefixNames = (prefix, mismatches) => mismatches.map((mismatch) => ({ ...mismatch, name: `${prefix} ${mismatch.name}` }));
function restoreMarkers({ snapshot }) {
	for (const [tokenId, statusmarkers] of Object.entries(snapshot.markersByTokenId)) {
		const token = getToken(tokenId);
		if (token && token.get("statusmarkers") !== statusmarkers)
			setProperties(token, { statusmarkers });
	}
}
async function restoreSettings({ snapshot }) {
	const mismatches = [];
	const originalSettings = Object.entries(snapshot.settings);
	for (const [name, value] of originalSettings.reverse()) {
		if (await getSetting(name) !== value) await setSetting(name, value);
		mismatches.push(...findMismatches({ [name]: value }, { [name]: await getSetting(name) }));
	}
	return prefixNames("setting", mismatches);
}
async function restoreHpAndShield(session) {
	const { hp, shield } = session.snapshot.status;
	const current = await session.getStatus();
	if (current.hp !== hp) await session.sendCommand(`!hk set hp ${hp}`);
	if (isJsonEqual(current.shield, shield)) return;
	if (!shield) return session.sendCommand("!shieldblock unequip");
	if (current.shield?.maxHp !== shield.maxHp || current.shield.dr !== shield.dr)
		await session.sendCommand(`!shieldblock equip other --dr ${shield.dr} --hp ${shield.maxHp}`);
	await session.sendCommand(`!hk set shield-hp ${shield.hp}`);
}
async function restoreCounts(session) {
	const current = await session.getStatus();
	for (const name of ["carried", "saves"]) {
		const count = session.snapshot.status[name];
		if (current[name] !== count) await session.sendCommand(`!hk set ${name} ${count}`);
	}
}
async function restoreTempHp(session) {
	const { sheet, snapshot } = session;
	const readTempHp = () => sheet.readCombatValues().tempHp;
	const { tempHp: originalTempHp } = snapshot.combatValues;
	if (readTempHp() === originalTempHp) return;
	for (const tempHp of new Set([0, originalTempHp])) {
		await session.waitForIdle();
		sheet.writeTempHp(tempHp);
		await announceWrites();
	}
}
async function restoreDeadHeroes({ snapshot }) {
	for (const { characterId, status } of snapshot.otherHeroes) {
		const current = status.condition === "dead" && await getStatus(characterId);
		if (current && current.condition === "dead" && current.hp !== status.hp)
			await sendCommand(`!hk set hp ${status.hp} --ids ${characterId}`);
	}
}
async function verifyOtherHero({ characterId, name, status }) {
	const current = await getStatus(characterId);
	if (!current) return [];
	const { carried, saves } = status;
	const { boxes } = createTestSheet(characterId).readCombatValues();
	const expected = { carried, saves, boxes: await getExpectedBoxes(status) };
	return prefixNames(`${name}:`, findMismatches(expected, { ...current, boxes }));
}
function verifySheetAndTokens({ sheet, snapshot, hero }) {
	const { hp, tempHp } = snapshot.combatValues;
	const tokenMismatches = Object.entries(snapshot.markersByTokenId).flatMap(
		([tokenId, markers]) => {
			const token = getToken(tokenId);
			if (!token) return [];
			const actual = {
				markers: getTextProperty(token, "statusmarkers"),
				bar: readBar(token, findHpBar(token))
			};
			return findMismatches(tokenId === hero.tokenId ? { markers, bar: hp } : { markers }, actual);
		}
	);
	const current = sheet.readCombatValues();
	return [
		...findMismatches({ sheetHp: hp, tempHp }, { sheetHp: current.hp, tempHp: current.tempHp }),
		...findMismatches(sheet.findChangedResources(snapshot.resources), sheet.readResources()),
		...tokenMismatches
	];
}
async function verifyHero(session) {
	const { sheet, snapshot } = session;
	const expectedStatus = { ...snapshot.status };
	const boxes = await getExpectedBoxes(snapshot.status);
	return [
		...findMismatches(expectedStatus, await session.getStatus()),
		...findMismatches({ boxes }, sheet.readCombatValues()),
		...verifySheetAndTokens(session)
	];
}
async function verifyGame(session, { hasHero }) {
	const { otherHeroes, tracker = {} } = session.snapshot;
	const mismatches = hasHero ? await verifyHero(session) : [];
	for (const otherHero of otherHeroes) mismatches.push(...await verifyOtherHero(otherHero));
	return [...mismatches, ...findMismatches(tracker, readTrackerProperties())];
}
async function restoreHero(session) {
	try {
		await revertScenario(session);
	} catch (error) {
		if (!(error instanceof CheckpointError)) throw error;
	}
	await restoreHpAndShield(session);
	await restoreTempHp(session);
}
async function restoreThroughHardKnocks(session) {
	const hasHero = !!await getStatus(session.hero.characterId);
	if (hasHero) await restoreHero(session);
	if (restoreTracker(session)) await announceWrites();
	const settingMismatches = await restoreSettings(session);
	if (!settingMismatches.length) {
		if (hasHero) await restoreCounts(session);
		await restoreDeadHeroes(session);
	}
	await session.waitForIdle();
	restoreMarkers(session);
	await waitUntil(async () => !(await verifyGame(session, { hasHero })).length, {
		intervalMs: 500
	});
	return [...settingMismatches, ...await verifyGame(session, { hasHero })];
}
async function restoreDirectly(session) {
	const { sheet, snapshot, hero } = session;
	restoreTracker(session);
	if (!getCharacter(hero.characterId)) return;
	const { hp = session.maxHp, tempHp, boxes } = snapshot.combatValues;
	const writes = [
		() => void sheet.writeHp(hp),
		() => sheet.writeTempHp(tempHp),
		() => sheet.writeBoxes(boxes),
		() => sheet.writeResources(sheet.findChangedResources(snapshot.resources))
	];
	for (const write of writes) {
		write();
		await session.waitForIdle();
	}
	for (const token of findLinkedTokens(hero.characterId))
		setProperties(token, { [`bar${findHpBar(token)}_value`]: hp });
	restoreMarkers(session);
}
async function restoreGame(session) {
	const probeAttribute = findAttribute(session.hero.characterId, PROBE_ATTRIBUTE_NAME);
	if (probeAttribute) removeObject(probeAttribute);
	try {
		return await restoreThroughHardKnocks(session);
	} catch (error) {
		if (error instanceof HardKnocksUnavailableError) await restoreDirectly(session);
		throw error;
	}
}

// src/util/array.ts
var getLast = (list) => list[list.length - 1];

// src/self-test/event-log.ts
var MAX_EVENT_COUNT2 = 500;
var EventLog = class {
	constructor(hero, sheet) {
		this.hero = hero;
		this.sheet = sheet;
		this.events = [];
		this.lastEventTimeMs = 0;
	}
	add(type, payload) {
		this.lastEventTimeMs = Date.now();
		const event = { type, timeMs: this.lastEventTimeMs, ...payload };
		this.events = [...this.events.slice(1 - MAX_EVENT_COUNT2), event];
	}
	clear() {
		this.events = [];
	}
	filter(type) {
		return this.events.filter((event) => event.type === type);
	}
	isBefore(first, second) {
		return this.events.indexOf(first) < this.events.indexOf(second);
	}
};
function isHeroSheetMessage(message, { characterId, name }) {
	const { playerid, content, rolltemplate, type } = message;
	if (!isGm(playerid) || type === "api") return false;
	const senderId = message.characterId ?? message.rolledByCharacterId;
	const isSheetMessage = !!rolltemplate || !!message.rolls || content.includes("<rolltemplate");
	return isSheetMessage && (senderId ? senderId === characterId : content.includes(name));
}
function logMessage(log2, message) {
	if (message.playerid === SCRIPT_PLAYER_ID) {
		if (message.who === "HardKnocks" && message.type !== "api") log2.add("card", {});
	} else if (isHeroSheetMessage(message, log2.hero))
		log2.add("roll", { message: { ...cloneJson(message), who: "GM", playerid: "GM" } });
}
function logAttribute(log2, event, attribute) {
	if (attribute.get("_characterid") !== log2.hero.characterId) return;
	log2.add("attribute", {
		event,
		name: getAttributeName(attribute),
		valueType: typeof attribute.get("current"),
		sheet: log2.sheet.readCombatValues()
	});
}
function logBar(log2, bar, token, prev) {
	if (token.get("represents") !== log2.hero.characterId || findHpBar(token) !== bar) return;
	log2.add("bar", {
		tokenId: token.id,
		pageId: token.get("_pageid"),
		value: token.get(`bar${bar}_value`),
		prevValue: prev[`bar${bar}_value`]
	});
}
function bindEventLog(getLog) {
	function addLogHandler(event, handler) {
		addEventHandler(event, (...args) => {
			const log2 = getLog();
			if (log2) handler(log2, ...args);
		});
	}
	addLogHandler("chat:message", logMessage);
	for (const event of ["add", "change", "destroy"])
		addLogHandler(
			`${event}:attribute`,
			(log2, attribute) => logAttribute(log2, event, attribute)
		);
	for (const bar of BAR_NUMBERS)
		addLogHandler(
			`change:graphic:bar${bar}_value`,
			(log2, token, prev) => logBar(log2, bar, token, prev)
		);
	for (const property of ["turnorder", "initiativepage"])
		addLogHandler(
			`change:campaign:${property}`,
			(log2) => log2.add("tracker", { property, ...readTrackerProperties() })
		);
}

// src/self-test/session.ts
var IDLE_MS = 1500;
var STOPPED_REASON = "The test was stopped.";
var Session = class {
	constructor(record) {
		this.record = record;
		this.isStopRequested = false;
		/** The guided step that is running, and its position among the guided steps. */
		this.guidedStep = { id: "", title: "", number: 0, count: 0 };
		this.hero = record.hero;
		this.snapshot = record.snapshot;
		this.findings = record.findings;
		this.sheet = createTestSheet(record.hero.characterId);
		this.log = new EventLog(this.hero, this.sheet);
	}
	get maxHp() {
		return this.snapshot.status.maxHp;
	}
	get token() {
		const token = getToken(this.hero.tokenId);
		if (!token) throw new Error(`${this.hero.name}'s token has been deleted.`);
		return token;
	}
	async getStatus() {
		const status = await getStatus(this.hero.characterId);
		if (!status) throw new Error(`HardKnocks.status has no creature for ${this.hero.name}.`);
		return status;
	}
	/** Sends the HardKnocks `command` with the hero as its target. */
	sendCommand(command) {
		return sendCommand(`${command} --ids ${this.hero.characterId}`);
	}
	/** Records the original value before it changes the setting. */
	async changeSetting(name, value) {
		var _a;
		const currentValue = await getSetting(name);
		if (currentValue === value) return;
		(_a = this.snapshot.settings)[name] ?? (_a[name] = currentValue);
		if (!await setSetting(name, value))
			throw new Error(`"!hk config ${name} ${value}" was not accepted.`);
	}
	/** Waits until no event has been logged for `IDLE_MS` plus the duration of a write and a read. */
	async waitForIdle() {
		const startTimeMs = Date.now();
		const idleMs = IDLE_MS + 2 * Number(this.findings.quirks.sheetLatency ?? 0);
		await waitUntil(() => Date.now() - Math.max(startTimeMs, this.log.lastEventTimeMs) >= idleMs);
	}
	/** Records a value for the simulator's quirk `name`, unless `value` is undefined. */
	recordQuirk(name, value) {
		if (value !== void 0) this.findings.quirks[name] = value;
	}
	/**
	 * Asks the GM for an action, and waits without a timeout until `isDone` or a button's click.
	 * Afterwards `log` holds only the events since the prompt. Throws `StepSkippedError` for Skip
	 * and for Stop. Omit `isDone` for an action that raises no event.
	 */
	async promptGm(prompt, isDone) {
		await this.waitForIdle();
		if (this.isStopRequested) throw new StepSkippedError(STOPPED_REASON);
		const openPrompt = {};
		this.openPrompt = openPrompt;
		this.log.clear();
		const card = renderPromptCard(this.guidedStep, prompt, getLast(this.findings.results));
		sendMessage(GM_AUDIENCE, card.markup);
		try {
			await waitUntil(() => this.isStopRequested || !!openPrompt.reply || !!isDone?.(), {
				timeoutMs: Infinity,
				intervalMs: 250
			});
		} finally {
			this.openPrompt = void 0;
		}
		if (this.isStopRequested) throw new StepSkippedError(STOPPED_REASON);
		if (openPrompt.reply?.type === "skip") throw new StepSkippedError("You clicked Skip.");
		if (isDone && openPrompt.reply && !openPrompt.hasEventBeforeReply)
			throw new Error("Expected an event or a message from Roll20 for that action, but got none.");
		return openPrompt.reply;
	}
	/** Returns `false` if the prompt of the step `stepId` is not open. */
	replyToPrompt(stepId, reply) {
		if (!this.openPrompt || this.openPrompt.reply || stepId !== this.guidedStep.id) return false;
		this.openPrompt.reply = reply;
		this.openPrompt.hasEventBeforeReply = this.log.events.some(({ type }) => type !== "card");
		return true;
	}
};

// src/self-test/assertions.ts
var ROLL20_READERS = {
	bar: ({ token, hero }) => readBar(token, hero.bar),
	// The 2024 sheet adds markers of its own, such as "sheet-unconscious".
	markers: ({ token }) => getTokenMarkers(token).filter((tag) => !tag.startsWith("sheet-")).sort(),
	sheetHp: ({ sheet }) => sheet.readCombatValues().hp,
	hpByName: ({ sheet }) => sheet.readNumber("hp"),
	tempHp: ({ sheet }) => sheet.readCombatValues().tempHp,
	boxes: ({ sheet }) => sheet.readCombatValues().boxes,
	areBoxesOpen: ({ sheet }) => sheet.readCombatValues().areBoxesOpen,
	hitDice: async ({ sheet }) => (await sheet.readHitDice()).remaining,
	hasFirstLevelSlot: ({ sheet }) => sheet.hasFirstLevelSlot(),
	spellDc: ({ sheet }) => sheet.readNumber("spell_save_dc"),
	initiative({ hero }) {
		const total = toNumber(readTurnOrder()?.find(({ id }) => id === hero.tokenId)?.pr);
		return total && Math.round(total);
	}
};
async function compareState(session, expected) {
	const actual = { ...await session.getStatus() };
	for (const [name, readValue] of Object.entries(ROLL20_READERS))
		if (name in expected) actual[name] = await readValue(session);
	return findMismatches(expected, actual);
}
async function verifyState(session, state2) {
	const markers = state2.markers && await getMarkerTags(state2.markers);
	const expected = Object.fromEntries(
		Object.entries({ ...state2, markers }).filter(([, value]) => value !== void 0)
	);
	await waitUntil(async () => !(await compareState(session, expected)).length, { intervalMs: 250 });
	await session.waitForIdle();
	return compareState(session, expected);
}
function getHpState({ sheet }, hp) {
	const displayedHp = sheet.year === 2024 ? Math.max(0, hp) : hp;
	const areBoxesOpen = sheet.year === 2024 ? hp <= 0 : void 0;
	return { hp, bar: displayedHp, sheetHp: displayedHp, areBoxesOpen };
}
function getUpState(session, hp, { carried = 0, markers = {} } = {}) {
	return {
		...getHpState(session, hp),
		condition: "up",
		carried,
		boxes: { successes: 0, failures: carried },
		markers: { carried, ...markers }
	};
}
function getDyingState(session, boxes = { successes: 0, failures: 0 }, markers = {}) {
	return {
		...getHpState(session, 0),
		condition: "dying",
		...boxes,
		boxes,
		markers: { unconscious: true, ...boxes, ...markers }
	};
}

// src/self-test/steps/actions.ts
var BLOCKED_DAMAGE = 1;
function blockHit(session) {
	return session.sendCommand(`!shieldblock ${TEST_SHIELD_DR + 2 * BLOCKED_DAMAGE} --new`);
}
async function knockDown(session) {
	const { hp } = await session.getStatus();
	if (hp > 0) await session.sendCommand(`!hk damage ${hp}`);
}
async function resetHp(session) {
	const { hp } = await session.getStatus();
	if (hp !== session.maxHp) await session.sendCommand(`!hk set hp ${session.maxHp}`);
}

// src/self-test/steps/sandbox.ts
var EXPECTED_ANSWER = "3";
var QUESTION_STEP = {
	id: "question",
	title: "A button that asks a question",
	async run(session) {
		const instruction = `Click "Ask me". Roll20 should ask for a number. Give it ${EXPECTED_ANSWER}.`;
		const reply = await session.promptGm({ instruction, question: "The number" });
		return findMismatches({ answer: EXPECTED_ANSWER }, { answer: reply?.text });
	}
};
var RESTART_STEP = {
	id: "restart",
	title: "A restart",
	async run(session) {
		await resetHp(session);
		await session.sendCommand("!hk set carried 1");
		await knockDown(session);
		const instruction = "In another tab, open this game's Mod (API) Scripts page, and restart the sandbox. Then come back here.";
		await session.waitForIdle();
		session.record.isRestartExpected = true;
		try {
			await session.promptGm({ instruction });
		} finally {
			session.record.isRestartExpected = false;
		}
		return findMismatches({ hasRestarted: true }, { hasRestarted: false });
	}
};
async function verifyRestart(session) {
	const dyingState = getDyingState(session, { successes: 0, failures: 1 });
	const mismatches = await verifyState(session, { ...dyingState, carried: 1 });
	if (mismatches.length) return mismatches;
	await session.sendCommand("!hk undo");
	return verifyState(session, getUpState(session, session.maxHp, { carried: 1 }));
}

// src/self-test/steps/bar.ts
var EXCESS_DAMAGE = 2;
var getTestBarEvents = ({ log: log2, hero }) => log2.filter("bar").filter(({ tokenId }) => tokenId === hero.tokenId);
var hasTypedValue = ({ value }) => toNumber(value) === -EXCESS_DAMAGE;
function recordQuirks2014(session) {
	const { log: log2, findings } = session;
	const hpEvent = log2.filter("attribute").find(({ sheet }) => sheet.hp === -EXCESS_DAMAGE);
	if (hpEvent?.name !== "hp") return;
	session.recordQuirk("typedAsNumber", hpEvent.valueType === "number");
	const [barEvent] = getTestBarEvents(session);
	if (!barEvent) return;
	if (hasTypedValue(barEvent) || findings.quirks.echoesScriptWrites === false)
		session.recordQuirk("barEventDelay", Math.max(0, barEvent.timeMs - hpEvent.timeMs));
	if (log2.filter("bar").some(({ pageId }) => pageId !== barEvent.pageId))
		session.recordQuirk("eventsOnEveryPage", true);
}
function recordQuirks2024(session) {
	const { log: log2 } = session;
	const barEvents = getTestBarEvents(session);
	const typedEvent = barEvents.find(hasTypedValue);
	if (!typedEvent) return;
	session.recordQuirk("typedAsNumber", typeof typedEvent.value === "number");
	const storeEvent = log2.filter("attribute").find(({ sheet }) => sheet.hp === 0);
	if (storeEvent) session.recordQuirk("sheetBeforeBar", log2.isBefore(storeEvent, typedEvent));
	if (barEvents.some((event) => toNumber(event.value) === 0 && log2.isBefore(typedEvent, event)))
		session.recordQuirk("negativeBarJumpsBack", true);
}
var BAR_STEP = {
	id: "bar",
	title: "Type in the bar",
	async run(session) {
		const { hero, log: log2, maxHp } = session;
		const entry = `-${maxHp + EXCESS_DAMAGE}`;
		await session.promptGm(
			{
				instruction: `Type ${entry} into bar ${hero.bar} of ${hero.name}'s token, and press Enter.`
			},
			() => log2.filter("bar").length > 0 || session.sheet.readCombatValues().hp !== maxHp
		);
		const mismatches = await verifyState(session, getDyingState(session));
		if (session.sheet.year === 2014) recordQuirks2014(session);
		else recordQuirks2024(session);
		return mismatches;
	}
};

// src/self-test/steps/combat.ts
var HIT_DAMAGE = 1;
var TEMP_HP = 3;
var HEALING = 2;
var BROKEN_SHIELD = { "shield-broken": true };
var DEATH_SAVES_SCENARIO = {
	deathRule: "additional",
	steps: [
		{
			title: "A hit",
			async run(session) {
				await session.sendCommand(`!hk damage ${HIT_DAMAGE}`);
				return verifyState(session, getUpState(session, session.maxHp - HIT_DAMAGE));
			}
		},
		{
			title: "A hit through temporary HP",
			async run(session) {
				const { hp } = await session.getStatus();
				session.sheet.writeTempHp(TEMP_HP);
				await announceWrites();
				await session.waitForIdle();
				await session.sendCommand(`!hk damage ${TEMP_HP + HIT_DAMAGE}`);
				return verifyState(session, { ...getUpState(session, hp - HIT_DAMAGE), tempHp: 0 });
			}
		},
		{
			title: "A shield block",
			async run(session) {
				const { hp } = await session.getStatus();
				const shield = getTestShield(session);
				await blockHit(session);
				return verifyState(session, {
					...getUpState(session, hp - BLOCKED_DAMAGE, { markers: BROKEN_SHIELD }),
					shield: { ...shield, hp: shield.hp - BLOCKED_DAMAGE }
				});
			}
		},
		{
			title: "A knock-down",
			async run(session) {
				await knockDown(session);
				return verifyState(session, getDyingState(session, void 0, BROKEN_SHIELD));
			}
		},
		{
			title: "Healing",
			async run(session) {
				await session.sendCommand(`!hk heal ${HEALING}`);
				const markers = { ...BROKEN_SHIELD, prone: true };
				return verifyState(session, getUpState(session, HEALING, { carried: 1, markers }));
			}
		}
	]
};
var DOWNED_HP = -2;
var LAST_STAND_DC = 30;
var LAST_STAND_TURN_COUNT = 2;
var NO_SAVES_STATE = { saves: 0, boxes: { successes: 3, failures: 3 } };
var SPENT_RESOURCES_STATE = { hitDice: 0, hasFirstLevelSlot: false };
var getDownedState = (session) => ({
	...getHpState(session, DOWNED_HP),
	...NO_SAVES_STATE,
	condition: "downed",
	rollDue: true,
	markers: { downed: true }
});
async function getRefilledHitDice({ sheet }) {
	const { max } = await sheet.readHitDice();
	return sheet.year === 2024 ? max : Math.min(max, Math.max(1, Math.floor(max / 2)));
}
var LAST_STAND_SCENARIO = {
	deathRule: "last-stand",
	steps: [
		{
			title: "Downed below 0 HP",
			async run(session) {
				await session.sendCommand("!hk set saves 0");
				await session.sendCommand(`!hk damage ${session.maxHp - DOWNED_HP}`);
				return verifyState(session, getDownedState(session));
			}
		},
		{
			// While the check is due, HardKnocks does not count spent Hit Dice as a rest.
			title: "A script spends Hit Dice and spell slots",
			async run(session) {
				const { sheet } = session;
				if ((await sheet.readHitDice()).remaining > 0) sheet.spendAllHitDice();
				await session.waitForIdle();
				if (sheet.hasFirstLevelSlot()) sheet.spendFirstLevelSlots();
				await announceWrites();
				return verifyState(session, SPENT_RESOURCES_STATE);
			}
		},
		{
			title: "A Last Stand",
			async run(session) {
				const { sheet, snapshot } = session;
				await session.sendCommand("!deathsave --roll 1 --bonus -50");
				return verifyState(session, {
					...getHpState(session, session.maxHp),
					...NO_SAVES_STATE,
					condition: "last-stand",
					markers: { "last-stand": LAST_STAND_TURN_COUNT },
					hitDice: await getRefilledHitDice(session),
					hasFirstLevelSlot: snapshot.hasFirstLevelSlot || void 0,
					spellDc: sheet.year === 2014 ? LAST_STAND_DC : void 0
				});
			}
		},
		{
			title: "Undo",
			async run(session) {
				await session.sendCommand("!hk undo");
				return verifyState(session, {
					...getDownedState(session),
					...SPENT_RESOURCES_STATE,
					spellDc: toNumber(session.snapshot.resources.spell_save_dc)
				});
			}
		}
	]
};

// src/self-test/steps/probes.ts
var LATENCY_SAMPLE_COUNT = 3;
var MEASUREMENT_INTERVAL_MS = 10;
var BAR_FOLLOW_TIMEOUT_MS = 400;
var NEGATIVE_HP = -2;
async function measureSheetLatency(session) {
	const { sheet, hero } = session;
	const durationsMs = [];
	let hpByName;
	while (durationsMs.length < LATENCY_SAMPLE_COUNT) {
		const startTimeMs = Date.now();
		hpByName = await sheet.readNumber("hp");
		durationsMs.push(Date.now() - startTimeMs);
	}
	session.findings.measurements.sheetReadDurationsMs = [...durationsMs];
	if (sheet.year === 2024) {
		const medianMs = durationsMs.sort((a, b) => a - b)[Math.floor(LATENCY_SAMPLE_COUNT / 2)];
		session.recordQuirk("sheetLatency", medianMs);
		const store = findAttribute(hero.characterId, "store");
		const [firstRead, secondRead] = [1, 2].map(() => store?.get("current"));
		if (typeof firstRead === "object")
			session.recordQuirk("storeChangesInPlace", firstRead === secondRead);
	}
	return findMismatches({ hpByName: session.maxHp }, { hpByName });
}
async function probeAttributeEvents(session) {
	const { hero, log: log2 } = session;
	const attribute = writeAttribute(hero.characterId, PROBE_ATTRIBUTE_NAME, { current: "written" });
	await session.waitForIdle();
	const value = attribute.get("current");
	removeObject(attribute);
	await session.waitForIdle();
	const hasEvent = (type) => log2.filter("attribute").some(({ name, event }) => name === PROBE_ATTRIBUTE_NAME && event === type);
	session.recordQuirk("createRaisesAdd", hasEvent("add"));
	session.recordQuirk("echoesScriptWrites", hasEvent("change"));
	session.recordQuirk("removeRaisesDestroy", hasEvent("destroy"));
	const isRemoved = !findAttribute(hero.characterId, PROBE_ATTRIBUTE_NAME);
	return findMismatches({ value: "written", isRemoved: true }, { value, isRemoved });
}
async function probeBarWrite(session) {
	const { sheet, hero } = session;
	const hp = session.maxHp - 1;
	setProperties(session.token, { [`bar${hero.bar}_value`]: hp });
	await session.waitForIdle();
	if (sheet.year === 2024 && readBar(session.token, hero.bar) === hp)
		session.recordQuirk("scriptBarReachesSheet", sheet.readCombatValues().hp === hp);
	await announceWrites();
	return verifyState(session, getUpState(session, hp));
}
async function measureHpWrite(session, hp) {
	const { sheet, hero } = session;
	await resetHp(session);
	await session.waitForIdle();
	const hasArrived = () => (sheet.readCombatValues().hp ?? 1) <= 0;
	let resolvesEarly;
	const startTimeMs = Date.now();
	void sheet.writeHp(hp).then(() => resolvesEarly = !hasArrived());
	const isWritten = await waitUntil(hasArrived, { intervalMs: MEASUREMENT_INTERVAL_MS });
	const arrivalTimeMs = Date.now();
	const sheetHp = sheet.readCombatValues().hp;
	const readPromise = sheet.readNumber("hp").catch(() => "no answer");
	const hasBarFollowed = await waitUntil(() => (readBar(session.token, hero.bar) ?? 1) <= 0, {
		timeoutMs: BAR_FOLLOW_TIMEOUT_MS,
		intervalMs: MEASUREMENT_INTERVAL_MS
	});
	const barDelayMs = hasBarFollowed ? Date.now() - arrivalTimeMs : void 0;
	const bar = session.token.get(`bar${hero.bar}_value`);
	const hpByName = await readPromise;
	if (isWritten && hp === 0) {
		if (sheet.year === 2024) session.recordQuirk("writesResolveEarly", resolvesEarly);
		else session.recordQuirk("barFollowDelay", barDelayMs);
	}
	return { sheetHp, hpByName, bar, sheetDelayMs: arrivalTimeMs - startTimeMs, barDelayMs };
}
async function probeHpWrite(session, hp) {
	session.findings.measurements[`afterWriting ${hp} HP`] = await measureHpWrite(session, hp);
	await announceWrites();
	return verifyState(session, { ...getDyingState(session), hpByName: 0 });
}
var PROBES_SCENARIO = {
	deathRule: "additional",
	steps: [
		{ title: "The sheet answers a read", run: measureSheetLatency },
		{ title: "A script creates and removes an attribute", run: probeAttributeEvents },
		{ title: "A script writes the bar", run: probeBarWrite },
		{ title: "A script writes 0 HP", run: (session) => probeHpWrite(session, 0) },
		{ title: "A script writes negative HP", run: (session) => probeHpWrite(session, NEGATIVE_HP) }
	]
};

// src/self-test/steps/tracker.ts
var FIRST_ROW_NAME = "Start";
var COUNTER_ROW_NAME = "Counter";
var COUNTER_START = 10;
var DELETED_TOKEN_ID = "-HardKnocksSelfTest0";
async function replaceTurnOrder(session, rows) {
	var _a;
	(_a = session.snapshot).tracker ?? (_a.tracker = readTrackerProperties());
	writeTrackerProperties({ turnorder: JSON.stringify(rows), initiativepage: false });
	await announceWrites();
}
function createTestRows({ token }) {
	const _pageid = getTextProperty(token, "_pageid");
	return [
		{ id: "-1", pr: 20, custom: FIRST_ROW_NAME },
		{ id: "-1", pr: COUNTER_START, custom: COUNTER_ROW_NAME, formula: "+1" },
		{ id: token.id, pr: 5, custom: "", _pageid },
		{ id: DELETED_TOKEN_ID, pr: 1, custom: "", _pageid }
	];
}
var getRowKey = (row) => row?.custom || row?.id;
var getTopRowKey = () => getRowKey(readTurnOrder()?.[0]);
async function enterCombat(session) {
	if (!isTrackerOpen()) {
		writeTrackerProperties({ initiativepage: getTextProperty(session.token, "_pageid") });
		await announceWrites();
	}
	const { reaction, condition } = await session.getStatus();
	if (!reaction) return;
	if (condition !== "up") await resetHp(session);
	await blockHit(session);
}
var verifyTrackerEvent = ({ log: log2 }) => findMismatches({ hasTrackerEvent: true }, { hasTrackerEvent: log2.filter("tracker").length > 0 });
async function runOpenStep(session) {
	await replaceTurnOrder(session, createTestRows(session));
	await session.promptGm({ instruction: "Open the turn tracker." }, isTrackerOpen);
	await session.waitForIdle();
	if (!isTrackerOpen()) return findMismatches({ isTrackerOpen: true }, { isTrackerOpen: false });
	const openEvents = session.log.filter("tracker").filter(({ property }) => property === "initiativepage");
	if (openEvents.length) session.recordQuirk("eventsTwice", openEvents.length > 1);
	await enterCombat(session);
	return [...verifyTrackerEvent(session), ...await verifyState(session, { reaction: false })];
}
function recordPruning(session) {
	const firstPrunedRows = session.log.filter("tracker").map(({ turnorder }) => parseJson(turnorder)).filter((rows) => Array.isArray(rows)).find((rows) => rows.every(({ id }) => id !== DELETED_TOKEN_ID));
	if (firstPrunedRows)
		session.recordQuirk("pruningIsOwnChange", getRowKey(firstPrunedRows[0]) === FIRST_ROW_NAME);
}
async function runNextStep(session) {
	const { hero } = session;
	await enterCombat(session);
	await knockDown(session);
	await session.promptGm(
		{ instruction: `In the turn tracker, click Next twice, so that ${hero.name} is on top.` },
		() => getTopRowKey() === hero.tokenId
	);
	const mismatches = await verifyState(session, { rollDue: true, reaction: true });
	recordPruning(session);
	return [...verifyTrackerEvent(session), ...mismatches];
}
var readCounter = () => Number(readTurnOrder()?.find(({ custom }) => custom === COUNTER_ROW_NAME)?.pr);
async function runBackStep(session) {
	const { rollDue } = await session.getStatus();
	if (!rollDue || getTopRowKey() !== session.hero.tokenId)
		throw new StepSkippedError("It needs Next first.");
	const hasCounted = readCounter() === COUNTER_START + 1;
	const isFirstRowOnTop = () => getTopRowKey() === FIRST_ROW_NAME;
	await session.promptGm(
		{ instruction: `Click the tracker's Back arrow twice, so that "${FIRST_ROW_NAME}" is on top.` },
		isFirstRowOnTop
	);
	const mismatches = await verifyState(session, { rollDue: false, reaction: false });
	if (hasCounted && isFirstRowOnTop() && !mismatches.length)
		session.recordQuirk("stepBackUndoesFormula", readCounter() === COUNTER_START);
	return [...verifyTrackerEvent(session), ...mismatches];
}
async function runCloseStep(session) {
	await enterCombat(session);
	const { reaction: hadReaction } = await session.getStatus();
	await session.promptGm({ instruction: "Close the turn tracker." }, () => !isTrackerOpen());
	return [
		...await verifyState(session, { reaction: true }),
		...verifyTrackerEvent(session),
		...findMismatches(
			{ hadReaction: false, isTrackerOpen: false },
			{ hadReaction, isTrackerOpen: isTrackerOpen() }
		)
	];
}
var TRACKER_SCENARIO = {
	deathRule: "additional",
	steps: [
		{ id: "open", title: "Open the tracker", run: runOpenStep },
		{ id: "next", title: "Next", run: runNextStep },
		{ id: "back", title: "Back", run: runBackStep },
		{ id: "close", title: "Close the tracker", run: runCloseStep }
	]
};

// src/self-test/steps/sheet.ts
var DEATH_SAVE_DC = 10;
async function promptForRoll(session, instruction) {
	const { log: log2, sheet } = session;
	await session.promptGm({ instruction }, () => log2.filter("roll").length > 0);
	const [event] = log2.filter("roll");
	if (!event) throw new Error("Expected a roll from the sheet, but none arrived in chat.");
	const { natural, total } = sheet.parseD20(event.message);
	if (natural === void 0 || total === void 0)
		throw new Error("Expected a d20 and a total in the roll's message, but found no such values.");
	if (sheet.year === 2014)
		session.recordQuirk("rollsCarryCharacterId", !!event.message.rolledByCharacterId);
	return { natural, total, event };
}
function getStateAfterDeathSave(session, { natural, total }) {
	if (natural === 20) return getUpState(session, 1, { carried: 1, markers: { prone: true } });
	if (natural === 1) return getDyingState(session, { successes: 0, failures: 2 });
	const successes = Number(total >= DEATH_SAVE_DC);
	return getDyingState(session, { successes, failures: 1 - successes });
}
function recordDeathSaveQuirks(session, rollEvent) {
	const { log: log2 } = session;
	const tickEvent = log2.filter("attribute").find(({ sheet: { boxes } }) => boxes.successes + boxes.failures > 0);
	if (tickEvent) session.recordQuirk("tickBeforeRoll", log2.isBefore(tickEvent, rollEvent));
	const { content, action } = rollEvent.message;
	const isTitled = /header__title[^>]*>[^<]*death/i.test(content);
	if (isTitled || action?.action === "death_save")
		session.recordQuirk("deathSaveKnownByAction", !isTitled);
}
var DEATH_SAVE_STEP = {
	id: "death-save",
	title: "The sheet's death save",
	async run(session) {
		await knockDown(session);
		const instruction = `Open ${session.hero.name}'s sheet, and roll one death save there.`;
		const roll = await promptForRoll(session, instruction);
		const mismatches = await verifyState(session, getStateAfterDeathSave(session, roll));
		if (session.sheet.year === 2024) recordDeathSaveQuirks(session, roll.event);
		return mismatches;
	}
};
var BOX_STEP = {
	id: "box",
	title: "A death save box",
	async run(session) {
		const { log: log2, hero, sheet } = session;
		await knockDown(session);
		await session.waitForIdle();
		const { successes, failures, carried } = await session.getStatus();
		const markers = { prone: carried > 0 };
		const { boxes } = sheet.readCombatValues();
		await session.promptGm(
			{ instruction: `On ${hero.name}'s sheet, tick the first empty death save success box.` },
			() => log2.filter("attribute").some((event) => !isJsonEqual(event.sheet.boxes, boxes))
		);
		const expectedBoxes = { successes: successes + 1, failures };
		return verifyState(session, getDyingState(session, expectedBoxes, markers));
	}
};
async function runInitiativeStep(session) {
	const { log: log2, hero, sheet } = session;
	await replaceTurnOrder(session, []);
	const instruction = `Select ${hero.name}'s token, and click Initiative on the sheet.`;
	const { natural, event } = await promptForRoll(session, instruction);
	const initiative = natural + await sheet.readInitiativeBonus();
	const mismatches = await verifyState(session, { initiative });
	const rowEvent = log2.filter("tracker").find(({ turnorder }) => turnorder.includes(hero.tokenId));
	if (rowEvent) session.recordQuirk("rowBeforeRoll", log2.isBefore(rowEvent, event));
	const hasCard = log2.filter("card").some((cardEvent) => log2.isBefore(event, cardEvent));
	return [...mismatches, ...findMismatches({ hasCard: true }, { hasCard })];
}
var INITIATIVE_STEP = {
	id: "initiative",
	title: "The sheet's Initiative",
	run: runInitiativeStep
};
var DAMAGE_BOX_STEP = {
	id: "damage-box",
	title: "The sheet's Damage box",
	sheetYear: 2024,
	async run(session) {
		const { hero, sheet, maxHp } = session;
		await session.promptGm(
			{ instruction: `Take ${maxHp} damage with the Damage box on ${hero.name}'s sheet.` },
			() => sheet.readCombatValues().hp !== maxHp
		);
		return verifyState(session, getDyingState(session));
	}
};
var REST_STEP = {
	id: "rest",
	title: "A short rest on the sheet",
	async run(session) {
		const { hero, sheet } = session;
		const { remaining } = await sheet.readHitDice();
		if (!remaining) throw new StepSkippedError(`${hero.name} has no Hit Die to spend.`);
		await replaceTurnOrder(session, []);
		await session.sendCommand("!hk set hp 1");
		await session.sendCommand("!hk set carried 1");
		const setupMismatches = await verifyState(session, { carried: 1 });
		if (setupMismatches.length) return setupMismatches;
		const resources = sheet.readResources();
		const instruction = sheet.year === 2024 ? `On ${hero.name}'s sheet, take a short rest and spend one Hit Die.` : `On ${hero.name}'s sheet, lower Hit Dice from ${remaining} to ${remaining - 1}.`;
		let checkedEventTimeMs = 0;
		await session.promptGm({ instruction }, () => {
			const hasNewEvent = session.log.lastEventTimeMs >= checkedEventTimeMs;
			checkedEventTimeMs = Date.now();
			return hasNewEvent && Object.keys(sheet.findChangedResources(resources)).length > 0;
		});
		const boxes = { successes: 0, failures: 0 };
		return verifyState(session, { carried: 0, boxes, markers: {} });
	}
};

// src/self-test/steps/scenarios.ts
var SCENARIOS = [
	PROBES_SCENARIO,
	DEATH_SAVES_SCENARIO,
	LAST_STAND_SCENARIO,
	TRACKER_SCENARIO,
	{ deathRule: "additional", steps: [BAR_STEP, DEATH_SAVE_STEP, BOX_STEP] },
	{
		deathRule: "additional",
		steps: [INITIATIVE_STEP, DAMAGE_BOX_STEP, REST_STEP, QUESTION_STEP, RESTART_STEP]
	}
];
function getScenarios({ year }) {
	return SCENARIOS.map((scenario) => ({
		...scenario,
		steps: scenario.steps.filter(({ sheetYear = year }) => sheetYear === year)
	}));
}

// src/self-test/runner.ts
var CONNECTION_TITLE = "HardKnocks answers";
var RESTORE_TITLE = "The game is put back";
var ABORTED_REASON = "An earlier failure ended the test.";
var INTERRUPTED_REASON = "The sandbox restarted.";
var PARTIAL_RESTORE_TEXT = "The hero's sheet and tokens are put back. For the rest, enable HardKnocks beside this script, and restart the sandbox.";
var REQUIRED_SETTINGS = [
	["shield-bar", "none"],
	["shield-block", "on"],
	["initiative", "on"],
	["temp-hp", "on"],
	["rolls", "ask"],
	["secret-saves", "off"],
	["save-dc", String(DEATH_SAVE_DC)]
];
function createRunRecord(hero, heroes) {
	const { characterId } = hero;
	const sheet = createTestSheet(characterId);
	const markerEntries = findLinkedTokens(characterId).map(
		(token) => [token.id, getTextProperty(token, "statusmarkers")]
	);
	return {
		hero,
		snapshot: {
			status: heroes.find((candidate) => candidate.characterId === characterId).status,
			combatValues: sheet.readCombatValues(),
			resources: sheet.readResources(),
			hasFirstLevelSlot: sheet.hasFirstLevelSlot(),
			markersByTokenId: Object.fromEntries(markerEntries),
			otherHeroes: heroes.filter((candidate) => candidate.characterId !== characterId),
			settings: {}
		},
		findings: { ...createFindings(), results: [createResult(CONNECTION_TITLE, [])] },
		isRestartExpected: false
	};
}
var getSteps = ({ characterId }) => getScenarios(createTestSheet(characterId)).flatMap(({ steps }) => steps);
var findPendingSteps = (hero, { results }) => getSteps(hero).filter((step) => !results.some(({ title }) => title === step.title));
function skipPendingSteps(hero, findings, reason) {
	for (const { title } of findPendingSteps(hero, findings))
		findings.results.push(createErrorResult(title, new StepSkippedError(reason)));
}
function recordRawEvents({ rawEvents }, { title }, log2) {
	const lines = serializeEvents(log2.events);
	if (lines.length) rawEvents[title] = lines;
}
async function runStep(session, step) {
	const { id, title } = step;
	const { findings, log: log2 } = session;
	const guidedIds = getSteps(session.hero).flatMap((candidate) => candidate.id ?? []);
	if (id)
		session.guidedStep = { id, title, number: guidedIds.indexOf(id) + 1, count: guidedIds.length };
	log2.clear();
	try {
		findings.results.push(createResult(title, await step.run(session)));
	} catch (error) {
		if (error instanceof HardKnocksUnavailableError) throw error;
		findings.results.push(createErrorResult(title, error));
	}
	if (id) recordRawEvents(findings, step, log2);
}
async function runScenarios(session) {
	for (const [name, value] of REQUIRED_SETTINGS) await session.changeSetting(name, value);
	for (const [index, { deathRule, steps }] of getScenarios(session.sheet).entries()) {
		if (index > 0) await revertScenario(session);
		if (session.isStopRequested) return;
		await session.changeSetting("death-rule", deathRule);
		await prepareHero(session);
		for (const step of steps) {
			if (!session.isStopRequested) await runStep(session, step);
			if (session.isStopRequested) return;
		}
	}
}
async function publishFindings(hero, findings) {
	await writeReport(hero, findings);
	sendMessage(GM_AUDIENCE, renderResultCard(findings.results).markup);
}
async function finishRun(session, skipReason) {
	const { hero, findings } = session;
	skipPendingSteps(hero, findings, skipReason);
	sendMessage(GM_AUDIENCE, RESTORING_CARD.markup);
	let result;
	let isUnavailable = false;
	try {
		result = createResult(RESTORE_TITLE, await restoreGame(session));
	} catch (error) {
		isUnavailable = error instanceof HardKnocksUnavailableError;
		result = createErrorResult(RESTORE_TITLE, error);
		if (isUnavailable) result.reason += ` ${PARTIAL_RESTORE_TEXT}`;
	}
	await publishFindings(hero, { ...findings, results: [...findings.results, result] });
	if (!isUnavailable) deleteRunRecord();
}
async function runSelfTest(session) {
	sendMessage(GM_AUDIENCE, STARTED_CARD.markup);
	let skipReason = STOPPED_REASON;
	try {
		await runScenarios(session);
	} catch (error) {
		const [step] = findPendingSteps(session.hero, session.findings);
		if (step) session.findings.results.push(createErrorResult(step.title, error));
		skipReason = ABORTED_REASON;
	}
	await finishRun(session, skipReason);
}
async function resumeSelfTest(session) {
	const { record, findings } = session;
	if (record.isRestartExpected) {
		record.isRestartExpected = false;
		const result = await verifyRestart(session).then(
			(mismatches) => createResult(RESTART_STEP.title, mismatches),
			(error) => createErrorResult(RESTART_STEP.title, error)
		);
		findings.results.push(result);
	}
	await finishRun(session, INTERRUPTED_REASON);
}
function reportConnectionFailure(hero, error) {
	const findings = { ...createFindings(), results: [createErrorResult(CONNECTION_TITLE, error)] };
	skipPendingSteps(hero, findings, ABORTED_REASON);
	return publishFindings(hero, findings);
}

// src/self-test/commands.ts
var MAX_ANSWER_LENGTH = 80;
var CLEAR_DELAY_MS = 3e3;
var activeRun;
var getEventLog = () => activeRun?.session?.log;
var replyToGm = (card) => sendMessage(GM_AUDIENCE, card.markup);
async function runExclusively(task) {
	if (activeRun) return replyToGm(ALREADY_RUNNING_CARD);
	activeRun = {};
	invalidateSettings();
	try {
		await task(activeRun);
	} finally {
		activeRun = void 0;
	}
}
async function resumeStoredRun() {
	const record = getRunRecord();
	if (record) await runExclusively((run) => resumeSelfTest(run.session = new Session(record)));
}
async function clearUnknownTicks() {
	for (const { characterId } of await findHeroesWithUnknownTicks())
		createTestSheet(characterId).writeBoxes(NO_TICKS);
	await announceWrites();
	await sleep(CLEAR_DELAY_MS);
}
function startRun(hero, { clearsTicks }) {
	return runExclusively(async (run) => {
		try {
			if (clearsTicks) await clearUnknownTicks();
			const heroes = await findHeroes();
			const violation = await findStartViolation(hero, heroes);
			if (violation) return replyToGm(renderViolationCard(violation, hero));
			run.session = new Session(createRunRecord(hero, heroes));
		} catch (error) {
			if (!(error instanceof HardKnocksUnavailableError)) throw error;
			return reportConnectionFailure(hero, error);
		}
		run.session.isStopRequested = !!run.isStopRequested;
		saveRunRecord(run.session.record);
		await runSelfTest(run.session);
	});
}
async function stopRun() {
	if (!activeRun) return getRunRecord() ? resumeStoredRun() : replyToGm(NOTICE_CARDS.notRunning);
	activeRun.isStopRequested = true;
	if (activeRun.session) activeRun.session.isStopRequested = true;
	replyToGm(NOTICE_CARDS.stopping);
}
function replyToPrompt(type, [stepId = "", ...answerWords]) {
	const text = answerWords.join(" ").slice(0, MAX_ANSWER_LENGTH);
	if (!activeRun?.session?.replyToPrompt(stepId, { type, text })) replyToGm(NOTICE_CARDS.stepOver);
}
async function handleStartCommand(subcommand, tokenIds) {
	if (activeRun || getRunRecord()) return replyToGm(ALREADY_RUNNING_CARD);
	const hero = tokenIds.length === 1 ? findHero(tokenIds[0]) : void 0;
	if (!hero) return replyToGm(NOTICE_CARDS.selectToken);
	if (!subcommand) return replyToGm(renderIntroductionCard(hero));
	await startRun(hero, { clearsTicks: subcommand === "clear" });
}
async function runSubcommand(name, words, selectedIds) {
	switch (name) {
		case "":
		case "start":
		case "clear":
			return handleStartCommand(name, words.length ? words : selectedIds);
		case "stop":
			return stopRun();
		case "skip":
		case "check":
		case "answer":
			return replyToPrompt(name, words);
		default:
			return replyToGm(NOTICE_CARDS.usage);
	}
}
async function handleCommand(message) {
	const { type, playerid, content, selected = [] } = message;
	if (type !== "api" || playerid === SCRIPT_PLAYER_ID) return;
	const [commandName = "", subcommand = "", ...words] = content.trim().split(/\s+/);
	if (commandName.toLowerCase() !== COMMAND_NAME) return;
	if (!isGm(playerid)) {
		invalidateWhisperAddresses();
		return sendMessage(getAudienceOfPlayer(playerid), NOTICE_CARDS.gmOnly.markup);
	}
	const selectedIds = selected.map(({ _id }) => _id);
	await runSubcommand(subcommand.toLowerCase(), words, selectedIds);
}

// src/self-test/main.ts
setUnhandledErrorHandler((error) => sendMessage(GM_AUDIENCE, renderErrorCard(error).markup));
addEventHandler("ready", async () => {
	if (!acquireSelfTestLock()) return;
	bindEventLog(getEventLog);
	addEventHandler("chat:message", handleScriptMessage);
	addEventHandler("chat:message", handleCommand);
	await resumeStoredRun();
});
})();
API_Meta.HardKnocksSelfTest.lineCount = parseInt(/:(\d+):\d+\)?$/m.exec(new Error().stack)?.[1], 10) - API_Meta.HardKnocksSelfTest.offset;
