// HardKnocks 1.5.0: additional death saves, Death Saves & Last Stands, shield block
// and skill initiative for D&D 5e. MIT licence. Built from TypeScript; edit the source, not this.
// Last updated: 2027-01-08
//
// The main commands (!hk help lists and explains them all):
//   !hk
//   !hk help [all|COMMAND]
//   !deathsave
//   !shieldblock [DAMAGE] [--resist] [--new] [--force]
//   !hk init call
//   !hk fix
//   !hk undo
//   !hk rest short|long [--hit-dice] [--party]
//   !hk config [KEY VALUE]
//   !hk check
//
// Settings, with the default first (change them in the game, with !hk settings):
//   death-rule additional|last-stand|standard|off: What happens to a hero at 0 HP
//   saves 3|0|1|2|4|5|6: Death Saves that a hero starts with, under last-stand
//   immediate-save 4|3: The first knock-down that brings an extra save, under additional
//   healing add|from-zero: Whether healing counts up from negative HP or from 0, under last-stand
//   save-dc 10|2 to 20: The DC of a death save
//   check-dc 12|2 to 20: The DC of the Constitution check, under last-stand
//   rolls ask|auto: Whether players or the script roll saves and checks
//   secret-saves off|on|blind: Who sees results and counts. With on, only the GM and the hero's player. With blind, only the GM sees a death save
//   shield-block on|off: The shield block rule
//   block-offers on|all|off: Whether a hit brings a Shield block button. With all, it does for monsters with shields too
//   initiative on|off: The skill initiative rule
//   temp-hp on|off: Temporary HP absorbs damage first
//   overheal off|on: Typed healing can take a hero above the maximum HP
//   mark-monsters on|off: Monsters at 0 HP get the dead marker
//   odd-point wielder|shield: Who takes the odd point of a blocked hit
//   hp-bar 1|2|3|4: The bar that holds an unlinked token's HP
//   shield-bar none|1|2|3|4: A bar that shows the shield's HP and takes edits
//   marker-NAME: unconscious, failures, successes, carried, stable, downed, saves, last-stand, spent, prone, shield-broken, shield-destroyed, dead
//
// Includes parts of valibot, copyright Fabian Hiller, MIT licence.
var API_Meta = API_Meta || {};
API_Meta.HardKnocks = { version: "1.5.0", offset: 0, lineCount: 0 };
API_Meta.HardKnocks.offset = parseInt(/:(\d+):\d+\)?$/m.exec(new Error().stack)?.[1], 10) - 40;
"use strict";
var HardKnocks = (() => {
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __export = (target, all) => {
	for (var name in all)
		__defProp(target, name, { get: all[name], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
	if (from && typeof from === "object" || typeof from === "function") {
		for (let key of __getOwnPropNames(from))
			if (!__hasOwnProp.call(to, key) && key !== except)
				__defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
	}
	return to;
};
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// src/main.ts
var main_exports = {};
__export(main_exports, {
	ObserveTokenChange: () => ObserveTokenChange,
	status: () => status
});

// node_modules/valibot/dist/index.mjs
var store$4;
var DEFAULT_CONFIG = {
	lang: void 0,
	message: void 0,
	abortEarly: void 0,
	abortPipeEarly: void 0
};
// @__NO_SIDE_EFFECTS__
function getGlobalConfig(config$1) {
	if (!config$1 && !store$4) return DEFAULT_CONFIG;
	return {
		lang: config$1?.lang ?? store$4?.lang,
		message: config$1?.message,
		abortEarly: config$1?.abortEarly ?? store$4?.abortEarly,
		abortPipeEarly: config$1?.abortPipeEarly ?? store$4?.abortPipeEarly
	};
}
var store$3;
// @__NO_SIDE_EFFECTS__
function getGlobalMessage(lang) {
	return store$3?.get(lang);
}
var store$2;
// @__NO_SIDE_EFFECTS__
function getSchemaMessage(lang) {
	return store$2?.get(lang);
}
var store$1;
// @__NO_SIDE_EFFECTS__
function getSpecificMessage(reference, lang) {
	return store$1?.get(reference)?.get(lang);
}
// @__NO_SIDE_EFFECTS__
function _stringify(input) {
	const type = typeof input;
	if (type === "string") return `"${input}"`;
	if (type === "number" || type === "bigint" || type === "boolean") return `${input}`;
	if (type === "object" || type === "function") return (input && Object.getPrototypeOf(input)?.constructor?.name) ?? "null";
	return type;
}
function _addIssue(context, label, dataset, config$1, other) {
	const input = other && "input" in other ? other.input : dataset.value;
	const expected = other?.expected ?? context.expects ?? null;
	const received = other?.received ?? _stringify(input);
	const issue = {
		kind: context.kind,
		type: context.type,
		input,
		expected,
		received,
		message: `Invalid ${label}: ${expected ? `Expected ${expected} but r` : "R"}eceived ${received}`,
		requirement: context.requirement,
		path: other?.path,
		issues: other?.issues,
		lang: config$1.lang,
		abortEarly: config$1.abortEarly,
		abortPipeEarly: config$1.abortPipeEarly
	};
	const isSchema = context.kind === "schema";
	const message$1 = other?.message ?? context.message ?? getSpecificMessage(context.reference, issue.lang) ?? (isSchema ? getSchemaMessage(issue.lang) : null) ?? config$1.message ?? getGlobalMessage(issue.lang);
	if (message$1 !== void 0) issue.message = typeof message$1 === "function" ? message$1(issue) : message$1;
	if (isSchema) dataset.typed = false;
	if (dataset.issues) dataset.issues.push(issue);
	else dataset.issues = [issue];
}
// @__NO_SIDE_EFFECTS__
function _isSameValueZero(value1, value2) {
	return value1 === value2 || Number.isNaN(value1) && Number.isNaN(value2);
}
// @__NO_SIDE_EFFECTS__
function _isValidObjectKey(object$1, key) {
	return Object.prototype.hasOwnProperty.call(object$1, key) && key !== "__proto__" && key !== "prototype" && key !== "constructor";
}
// @__NO_SIDE_EFFECTS__
function _joinExpects(values$1, separator) {
	const list = [...new Set(values$1)];
	if (list.length > 1) return `(${list.join(` ${separator} `)})`;
	return list[0] ?? "never";
}
function _standardSchema(schema) {
	schema["~standard"] = {
		version: 1,
		vendor: "valibot",
		validate: (value$1) => schema["~run"]({ value: value$1 }, getGlobalConfig())
	};
	return schema;
}
var ValiError = class extends Error {
	/**
	* Creates a Valibot error with useful information.
	*
	* @param issues The error issues.
	*/
	constructor(issues) {
		super(issues[0].message);
		this.name = "ValiError";
		this.issues = issues;
	}
};
// @__NO_SIDE_EFFECTS__
function finite(message$1) {
	return {
		kind: "validation",
		type: "finite",
		reference: finite,
		async: false,
		expects: null,
		requirement: Number.isFinite,
		message: message$1,
		"~run"(dataset, config$1) {
			if (dataset.typed && !this.requirement(dataset.value)) _addIssue(this, "finite", dataset, config$1);
			return dataset;
		}
	};
}
// @__NO_SIDE_EFFECTS__
function integer(message$1) {
	return {
		kind: "validation",
		type: "integer",
		reference: integer,
		async: false,
		expects: null,
		requirement: Number.isInteger,
		message: message$1,
		"~run"(dataset, config$1) {
			if (dataset.typed && !this.requirement(dataset.value)) _addIssue(this, "integer", dataset, config$1);
			return dataset;
		}
	};
}
// @__NO_SIDE_EFFECTS__
function maxValue(requirement, message$1) {
	return {
		kind: "validation",
		type: "max_value",
		reference: maxValue,
		async: false,
		expects: `<=${requirement instanceof Date ? requirement.toJSON() : _stringify(requirement)}`,
		requirement,
		message: message$1,
		"~run"(dataset, config$1) {
			if (dataset.typed && !(dataset.value <= this.requirement)) _addIssue(this, "value", dataset, config$1, { received: dataset.value instanceof Date ? dataset.value.toJSON() : _stringify(dataset.value) });
			return dataset;
		}
	};
}
// @__NO_SIDE_EFFECTS__
function minLength(requirement, message$1) {
	return {
		kind: "validation",
		type: "min_length",
		reference: minLength,
		async: false,
		expects: `>=${requirement}`,
		requirement,
		message: message$1,
		"~run"(dataset, config$1) {
			if (dataset.typed && dataset.value.length < this.requirement) _addIssue(this, "length", dataset, config$1, { received: `${dataset.value.length}` });
			return dataset;
		}
	};
}
// @__NO_SIDE_EFFECTS__
function minValue(requirement, message$1) {
	return {
		kind: "validation",
		type: "min_value",
		reference: minValue,
		async: false,
		expects: `>=${requirement instanceof Date ? requirement.toJSON() : _stringify(requirement)}`,
		requirement,
		message: message$1,
		"~run"(dataset, config$1) {
			if (dataset.typed && !(dataset.value >= this.requirement)) _addIssue(this, "value", dataset, config$1, { received: dataset.value instanceof Date ? dataset.value.toJSON() : _stringify(dataset.value) });
			return dataset;
		}
	};
}
// @__NO_SIDE_EFFECTS__
function regex(requirement, message$1) {
	return {
		kind: "validation",
		type: "regex",
		reference: regex,
		async: false,
		expects: `${requirement}`,
		requirement,
		message: message$1,
		"~run"(dataset, config$1) {
			if (dataset.typed && !this.requirement.test(dataset.value)) _addIssue(this, "format", dataset, config$1);
			return dataset;
		}
	};
}
var ABORT_EARLY_CONFIG = { abortEarly: true };
// @__NO_SIDE_EFFECTS__
function getFallback(schema, dataset, config$1) {
	return typeof schema.fallback === "function" ? schema.fallback(dataset, config$1) : schema.fallback;
}
// @__NO_SIDE_EFFECTS__
function getDefault(schema, dataset, config$1) {
	return typeof schema.default === "function" ? schema.default(dataset, config$1) : schema.default;
}
// @__NO_SIDE_EFFECTS__
function getDefaults(schema) {
	if ("entries" in schema) {
		const object$1 = {};
		for (const key in schema.entries) object$1[key] = getDefaults(schema.entries[key]);
		return object$1;
	}
	if ("items" in schema) return schema.items.map(getDefaults);
	return getDefault(schema);
}
// @__NO_SIDE_EFFECTS__
function is(schema, input) {
	return !schema["~run"]({ value: input }, ABORT_EARLY_CONFIG).issues;
}
// @__NO_SIDE_EFFECTS__
function array(item, message$1) {
	return _standardSchema({
		kind: "schema",
		type: "array",
		reference: array,
		expects: "Array",
		async: false,
		item,
		message: message$1,
		"~run"(dataset, config$1) {
			const input = dataset.value;
			if (Array.isArray(input)) {
				dataset.typed = true;
				dataset.value = [];
				for (let key = 0; key < input.length; key++) {
					const value$1 = input[key];
					const itemDataset = this.item["~run"]({ value: value$1 }, config$1);
					if (itemDataset.issues) {
						const pathItem = {
							type: "array",
							origin: "value",
							input,
							key,
							value: value$1
						};
						for (const issue of itemDataset.issues) {
							if (issue.path) issue.path.unshift(pathItem);
							else issue.path = [pathItem];
							dataset.issues?.push(issue);
						}
						if (!dataset.issues) dataset.issues = itemDataset.issues;
						if (config$1.abortEarly) {
							dataset.typed = false;
							break;
						}
					}
					if (!itemDataset.typed) dataset.typed = false;
					dataset.value.push(itemDataset.value);
				}
			} else _addIssue(this, "type", dataset, config$1);
			return dataset;
		}
	});
}
// @__NO_SIDE_EFFECTS__
function boolean(message$1) {
	return _standardSchema({
		kind: "schema",
		type: "boolean",
		reference: boolean,
		expects: "boolean",
		async: false,
		message: message$1,
		"~run"(dataset, config$1) {
			if (typeof dataset.value === "boolean") dataset.typed = true;
			else _addIssue(this, "type", dataset, config$1);
			return dataset;
		}
	});
}
// @__NO_SIDE_EFFECTS__
function custom(check$1, message$1) {
	return _standardSchema({
		kind: "schema",
		type: "custom",
		reference: custom,
		expects: "unknown",
		async: false,
		check: check$1,
		message: message$1,
		"~run"(dataset, config$1) {
			if (this.check(dataset.value)) dataset.typed = true;
			else _addIssue(this, "type", dataset, config$1);
			return dataset;
		}
	});
}
// @__NO_SIDE_EFFECTS__
function literal(literal_, message$1) {
	return _standardSchema({
		kind: "schema",
		type: "literal",
		reference: literal,
		expects: _stringify(literal_),
		async: false,
		literal: literal_,
		message: message$1,
		"~run"(dataset, config$1) {
			if (_isSameValueZero(dataset.value, this.literal)) dataset.typed = true;
			else _addIssue(this, "type", dataset, config$1);
			return dataset;
		}
	});
}
// @__NO_SIDE_EFFECTS__
function nullable(wrapped, default_) {
	return _standardSchema({
		kind: "schema",
		type: "nullable",
		reference: nullable,
		expects: `(${wrapped.expects} | null)`,
		async: false,
		wrapped,
		default: default_,
		"~run"(dataset, config$1) {
			if (dataset.value === null) {
				if (this.default !== void 0) dataset.value = getDefault(this, dataset, config$1);
				if (dataset.value === null) {
					dataset.typed = true;
					return dataset;
				}
			}
			return this.wrapped["~run"](dataset, config$1);
		}
	});
}
// @__NO_SIDE_EFFECTS__
function number(message$1) {
	return _standardSchema({
		kind: "schema",
		type: "number",
		reference: number,
		expects: "number",
		async: false,
		message: message$1,
		"~run"(dataset, config$1) {
			if (typeof dataset.value === "number" && !isNaN(dataset.value)) dataset.typed = true;
			else _addIssue(this, "type", dataset, config$1);
			return dataset;
		}
	});
}
// @__NO_SIDE_EFFECTS__
function object(entries$1, message$1) {
	return _standardSchema({
		kind: "schema",
		type: "object",
		reference: object,
		expects: "Object",
		async: false,
		entries: entries$1,
		message: message$1,
		"~run"(dataset, config$1) {
			const input = dataset.value;
			if (input && typeof input === "object") {
				dataset.typed = true;
				dataset.value = {};
				for (const key in this.entries) {
					const valueSchema = this.entries[key];
					const isKeyPresent = key in input;
					if (isKeyPresent || (valueSchema.type === "exact_optional" || valueSchema.type === "optional" || valueSchema.type === "nullish") && valueSchema.default !== void 0) {
						const value$1 = isKeyPresent ? input[key] : getDefault(valueSchema);
						const valueDataset = valueSchema["~run"]({ value: value$1 }, config$1);
						if (valueDataset.issues) {
							const pathItem = {
								type: "object",
								origin: "value",
								input,
								key,
								value: value$1
							};
							for (const issue of valueDataset.issues) {
								if (issue.path) issue.path.unshift(pathItem);
								else issue.path = [pathItem];
								dataset.issues?.push(issue);
							}
							if (!dataset.issues) dataset.issues = valueDataset.issues;
							if (config$1.abortEarly) {
								dataset.typed = false;
								break;
							}
						}
						if (!valueDataset.typed) dataset.typed = false;
						dataset.value[key] = valueDataset.value;
					} else if (valueSchema.fallback !== void 0) dataset.value[key] = getFallback(valueSchema);
					else if (valueSchema.type !== "exact_optional" && valueSchema.type !== "optional" && valueSchema.type !== "nullish") {
						_addIssue(this, "key", dataset, config$1, {
							input: void 0,
							expected: `"${key}"`,
							path: [{
								type: "object",
								origin: "key",
								input,
								key,
								value: input[key]
							}]
						});
						if (config$1.abortEarly) break;
					}
				}
			} else _addIssue(this, "type", dataset, config$1);
			return dataset;
		}
	});
}
// @__NO_SIDE_EFFECTS__
function optional(wrapped, default_) {
	return _standardSchema({
		kind: "schema",
		type: "optional",
		reference: optional,
		expects: `(${wrapped.expects} | undefined)`,
		async: false,
		wrapped,
		default: default_,
		"~run"(dataset, config$1) {
			if (dataset.value === void 0) {
				if (this.default !== void 0) dataset.value = getDefault(this, dataset, config$1);
				if (dataset.value === void 0) {
					dataset.typed = true;
					return dataset;
				}
			}
			return this.wrapped["~run"](dataset, config$1);
		}
	});
}
// @__NO_SIDE_EFFECTS__
function picklist(options, message$1) {
	return _standardSchema({
		kind: "schema",
		type: "picklist",
		reference: picklist,
		expects: _joinExpects(options.map(_stringify), "|"),
		async: false,
		options,
		message: message$1,
		"~run"(dataset, config$1) {
			if (this.options.includes(dataset.value)) dataset.typed = true;
			else _addIssue(this, "type", dataset, config$1);
			return dataset;
		}
	});
}
// @__NO_SIDE_EFFECTS__
function record(key, value$1, message$1) {
	return _standardSchema({
		kind: "schema",
		type: "record",
		reference: record,
		expects: "Object",
		async: false,
		key,
		value: value$1,
		message: message$1,
		"~run"(dataset, config$1) {
			const input = dataset.value;
			if (input && typeof input === "object") {
				dataset.typed = true;
				dataset.value = {};
				for (const entryKey in input) if (_isValidObjectKey(input, entryKey)) {
					const entryValue = input[entryKey];
					const keyDataset = this.key["~run"]({ value: entryKey }, config$1);
					if (keyDataset.issues) {
						const pathItem = {
							type: "object",
							origin: "key",
							input,
							key: entryKey,
							value: entryValue
						};
						for (const issue of keyDataset.issues) {
							issue.path = [pathItem];
							dataset.issues?.push(issue);
						}
						if (!dataset.issues) dataset.issues = keyDataset.issues;
						if (config$1.abortEarly) {
							dataset.typed = false;
							break;
						}
					}
					const valueDataset = this.value["~run"]({ value: entryValue }, config$1);
					if (valueDataset.issues) {
						const pathItem = {
							type: "object",
							origin: "value",
							input,
							key: entryKey,
							value: entryValue
						};
						for (const issue of valueDataset.issues) {
							if (issue.path) issue.path.unshift(pathItem);
							else issue.path = [pathItem];
							dataset.issues?.push(issue);
						}
						if (!dataset.issues) dataset.issues = valueDataset.issues;
						if (config$1.abortEarly) {
							dataset.typed = false;
							break;
						}
					}
					if (!keyDataset.typed || !valueDataset.typed) dataset.typed = false;
					if (keyDataset.typed) dataset.value[keyDataset.value] = valueDataset.value;
				}
			} else _addIssue(this, "type", dataset, config$1);
			return dataset;
		}
	});
}
// @__NO_SIDE_EFFECTS__
function string(message$1) {
	return _standardSchema({
		kind: "schema",
		type: "string",
		reference: string,
		expects: "string",
		async: false,
		message: message$1,
		"~run"(dataset, config$1) {
			if (typeof dataset.value === "string") dataset.typed = true;
			else _addIssue(this, "type", dataset, config$1);
			return dataset;
		}
	});
}
// @__NO_SIDE_EFFECTS__
function tuple(items, message$1) {
	return _standardSchema({
		kind: "schema",
		type: "tuple",
		reference: tuple,
		expects: "Array",
		async: false,
		items,
		message: message$1,
		"~run"(dataset, config$1) {
			const input = dataset.value;
			if (Array.isArray(input)) {
				dataset.typed = true;
				dataset.value = [];
				for (let key = 0; key < this.items.length; key++) {
					const value$1 = input[key];
					const itemDataset = this.items[key]["~run"]({ value: value$1 }, config$1);
					if (itemDataset.issues) {
						const pathItem = {
							type: "array",
							origin: "value",
							input,
							key,
							value: value$1
						};
						for (const issue of itemDataset.issues) {
							if (issue.path) issue.path.unshift(pathItem);
							else issue.path = [pathItem];
							dataset.issues?.push(issue);
						}
						if (!dataset.issues) dataset.issues = itemDataset.issues;
						if (config$1.abortEarly) {
							dataset.typed = false;
							break;
						}
					}
					if (!itemDataset.typed) dataset.typed = false;
					dataset.value.push(itemDataset.value);
				}
			} else _addIssue(this, "type", dataset, config$1);
			return dataset;
		}
	});
}
// @__NO_SIDE_EFFECTS__
function unknown() {
	return _standardSchema({
		kind: "schema",
		type: "unknown",
		reference: unknown,
		expects: "unknown",
		async: false,
		"~run"(dataset) {
			dataset.typed = true;
			return dataset;
		}
	});
}
// @__NO_SIDE_EFFECTS__
function variant(key, options, message$1) {
	return _standardSchema({
		kind: "schema",
		type: "variant",
		reference: variant,
		expects: "Object",
		async: false,
		key,
		options,
		message: message$1,
		"~run"(dataset, config$1) {
			const input = dataset.value;
			if (input && typeof input === "object") {
				let outputDataset;
				let maxDiscriminatorPriority = 0;
				let invalidDiscriminatorKey = this.key;
				let expectedDiscriminators = [];
				const parseOptions = (variant$1, allKeys) => {
					for (const schema of variant$1.options) {
						if (schema.type === "variant") parseOptions(schema, new Set(allKeys).add(schema.key));
						else {
							let keysAreValid = true;
							let currentPriority = 0;
							for (const currentKey of allKeys) {
								const discriminatorSchema = schema.entries[currentKey];
								if (currentKey in input ? discriminatorSchema["~run"]({
									typed: false,
									value: input[currentKey]
								}, ABORT_EARLY_CONFIG).issues : discriminatorSchema.type !== "exact_optional" && discriminatorSchema.type !== "optional" && discriminatorSchema.type !== "nullish") {
									keysAreValid = false;
									if (invalidDiscriminatorKey !== currentKey && (maxDiscriminatorPriority < currentPriority || maxDiscriminatorPriority === currentPriority && currentKey in input && !(invalidDiscriminatorKey in input))) {
										maxDiscriminatorPriority = currentPriority;
										invalidDiscriminatorKey = currentKey;
										expectedDiscriminators = [];
									}
									if (invalidDiscriminatorKey === currentKey) expectedDiscriminators.push(schema.entries[currentKey].expects);
									break;
								}
								currentPriority++;
							}
							if (keysAreValid) {
								const optionDataset = schema["~run"]({ value: input }, config$1);
								if (!outputDataset || !outputDataset.typed && optionDataset.typed) outputDataset = optionDataset;
							}
						}
						if (outputDataset && !outputDataset.issues) break;
					}
				};
				parseOptions(this, new Set([this.key]));
				if (outputDataset) return outputDataset;
				_addIssue(this, "type", dataset, config$1, {
					input: input[invalidDiscriminatorKey],
					expected: _joinExpects(expectedDiscriminators, "|"),
					path: [{
						type: "object",
						origin: "value",
						input,
						key: invalidDiscriminatorKey,
						value: input[invalidDiscriminatorKey]
					}]
				});
			} else _addIssue(this, "type", dataset, config$1);
			return dataset;
		}
	});
}
function parse(schema, input, config$1) {
	const dataset = schema["~run"]({ value: input }, getGlobalConfig(config$1));
	if (dataset.issues) throw new ValiError(dataset.issues);
	return dataset.value;
}
// @__NO_SIDE_EFFECTS__
function partial(schema, keys) {
	const entries$1 = {};
	for (const key in schema.entries) entries$1[key] = !keys || keys.includes(key) ? optional(schema.entries[key]) : schema.entries[key];
	return _standardSchema({
		...schema,
		entries: entries$1
	});
}
// @__NO_SIDE_EFFECTS__
function pick(schema, keys) {
	const entries$1 = {};
	for (const key of keys) entries$1[key] = schema.entries[key];
	return _standardSchema({
		...schema,
		entries: entries$1
	});
}
// @__NO_SIDE_EFFECTS__
function pipe(...pipe$1) {
	return _standardSchema({
		...pipe$1[0],
		pipe: pipe$1,
		"~run"(dataset, config$1) {
			for (const item of pipe$1) if (item.kind !== "metadata") {
				if (dataset.issues && (item.kind === "schema" || item.kind === "transformation")) {
					dataset.typed = false;
					break;
				}
				if (!dataset.issues || !config$1.abortEarly && !config$1.abortPipeEarly) dataset = item["~run"](dataset, config$1);
			}
			return dataset;
		}
	});
}
// @__NO_SIDE_EFFECTS__
function safeParse(schema, input, config$1) {
	const dataset = schema["~run"]({ value: input }, getGlobalConfig(config$1));
	return {
		typed: dataset.typed,
		success: !dataset.issues,
		output: dataset.value,
		issues: dataset.issues
	};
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
	const number2 = toNumber(value);
	return number2 === void 0 ? void 0 : Math.ceil(number2) || 0;
}
var toFieldHp = (value) => typeof value === "string" && /^\s*([+\u2212\u2013]|-\d*\.)/.test(value) ? void 0 : toHp(value);
var getInvalidText = (value) => typeof value === "string" && toFieldHp(value) === void 0 && value.trim() || void 0;
function coerceToNumber(text) {
	return text && Number.isFinite(Number(text)) ? toHp(Number(text)) : void 0;
}
var sum = (values) => values.reduce((total, value) => total + value, 0);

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
function getChangedFields(current, previous) {
	const changedEntries = Object.entries(current).filter(
		([key, value]) => !isJsonEqual(value, previous[key])
	);
	return Object.fromEntries(changedEntries);
}
var isJsonObject = (data) => typeof data === "object" && data !== null && !Array.isArray(data);

// src/rules/initiative/skills.ts
var SKILL_ABILITIES = {
	acrobatics: "dexterity",
	animal_handling: "wisdom",
	arcana: "intelligence",
	athletics: "strength",
	deception: "charisma",
	history: "intelligence",
	insight: "wisdom",
	intimidation: "charisma",
	investigation: "intelligence",
	medicine: "wisdom",
	nature: "intelligence",
	perception: "wisdom",
	performance: "charisma",
	persuasion: "charisma",
	religion: "intelligence",
	sleight_of_hand: "dexterity",
	stealth: "dexterity",
	survival: "wisdom"
};
var SKILL_NAMES = Object.keys(SKILL_ABILITIES);
function getProficiencyForChallenge(rating) {
	return Math.max(2, Math.ceil(rating / 4) + 1);
}

// src/rules/settings.ts
var MIN_DC = 2;
var MAX_DC = 20;
function listDcValues(defaultDc) {
	const allDcs = Array.from({ length: MAX_DC - MIN_DC + 1 }, (_, index) => MIN_DC + index);
	return [String(defaultDc), ...allDcs.filter((dc) => dc !== defaultDc).map(String)];
}
var TOGGLE_VALUES = ["on", "off"];
var SETTINGS = {
	"death-rule": { values: ["additional", "last-stand", "standard", "off"] },
	saves: { values: ["3", "0", "1", "2", "4", "5", "6"] },
	"immediate-save": { values: ["4", "3"] },
	healing: { values: ["add", "from-zero"] },
	"save-dc": { values: listDcValues(10), isRange: true },
	"check-dc": { values: listDcValues(12), isRange: true },
	rolls: { values: ["ask", "auto"] },
	"secret-saves": { values: ["off", "on", "blind"] },
	"shield-block": { values: TOGGLE_VALUES },
	"block-offers": { values: ["on", "all", "off"] },
	initiative: { values: TOGGLE_VALUES },
	"temp-hp": { values: TOGGLE_VALUES },
	overheal: { values: ["off", "on"] },
	"mark-monsters": { values: TOGGLE_VALUES },
	"odd-point": { values: ["wielder", "shield"] },
	"hp-bar": { values: ["1", "2", "3", "4"] },
	"shield-bar": { values: ["none", "1", "2", "3", "4"] }
};
var DEFAULT_MARKER_TAGS = {
	unconscious: "sleepy",
	failures: "skull",
	successes: "angel-outfit",
	carried: "broken-heart",
	stable: "chained-heart",
	downed: "pummeled",
	saves: "half-heart",
	"last-stand": "aura",
	spent: "death-zone",
	prone: "back-pain",
	"shield-broken": "broken-shield",
	"shield-destroyed": "edge-crack",
	dead: "dead"
};
var SETTING_KEYS = Object.keys(SETTINGS);
var MARKER_NAMES = Object.keys(DEFAULT_MARKER_TAGS);
var MarkerTag = pipe(string(), regex(/^[^,@]+$/));
var schemaEntries = Object.fromEntries([
	...Object.entries(SETTINGS).map(
		([key, { values }]) => [key, optional(picklist(values), values[0])]
	),
	...Object.entries(DEFAULT_MARKER_TAGS).map(
		([name, tag]) => [`marker-${name}`, optional(MarkerTag, tag)]
	)
]);
var Settings = object(schemaEntries);
var DEFAULT_SETTINGS = parse(Settings, {});
var isRangeSetting = (key) => !!SETTINGS[key].isRange;
var DC_KEYS = { "death-save": "save-dc", constitution: "check-dc" };
var getDcSetting = (rollType, settings = DEFAULT_SETTINGS) => Number(settings[DC_KEYS[rollType]]);

// src/rules/creature.ts
var Integer = pipe(number(), integer());
var NonNegativeInteger = pipe(Integer, minValue(0));
var createCountSchema = (maximum) => pipe(NonNegativeInteger, maxValue(maximum));
var MAX_CARRIED_FAILURES = 2;
var TURN_SECONDS = 6;
var HOUR_SECONDS = 3600;
var BoxCounts = object({
	successes: createCountSchema(3),
	failures: createCountSchema(3)
});
var EMPTY_BOXES = { successes: 0, failures: 0 };
var Condition = variant("kind", [
	object({ kind: literal("up") }),
	object({
		kind: literal("dying"),
		...BoxCounts.entries,
		due: picklist(["no", "this-turn", "at-once"])
	}),
	object({ kind: literal("stable"), seconds: NonNegativeInteger }),
	// `isReminded` is set once a turn start has told the player what a Downed hero can do.
	object({
		kind: literal("downed"),
		checkDue: boolean(),
		isReminded: optional(boolean())
	}),
	object({ kind: literal("waking"), hasTurnBegun: boolean() }),
	object({
		kind: literal("last-stand"),
		seconds: NonNegativeInteger,
		hasTurnBegun: boolean()
	}),
	object({ kind: literal("spent"), seconds: NonNegativeInteger }),
	object({ kind: literal("fading"), seconds: NonNegativeInteger }),
	object({ kind: literal("dead"), ...BoxCounts.entries })
]);
var ShieldRepairViolation = picklist([
	"destroyed",
	"no-shield-proficiency",
	"no-tool-proficiency"
]);
var Shield = object({
	/** The item's id on the sheet, or `GM_SHIELD_ITEM_ID` for a shield that the GM gave. */
	itemId: string(),
	material: picklist(["wood", "metal", "other"]),
	dr: NonNegativeInteger,
	hp: NonNegativeInteger,
	maxHp: NonNegativeInteger,
	/** The damage that `hp` does not show, since a rename lowered `maxHp` and left 1 HP. */
	excessDamage: optional(NonNegativeInteger),
	tool: string(),
	/** The shield is an item on the sheet, but the GM has overridden `dr` and `maxHp`. */
	custom: optional(boolean()),
	/** For a `custom` shield: the GM kept the `material` and `tool` that the item's name implies. */
	isMaterialFromName: optional(boolean()),
	/** Why the last rest did not repair the shield. Stored so that the next does not repeat it. */
	repairViolation: optional(ShieldRepairViolation)
});
var CreatureRole = picklist(["hero", "monster"]);
var RestSource = picklist(["gm", "player", "sheet", "request"]);
var LatestTurn = object({ id: NonNegativeInteger, open: boolean() });
var Creature = object({
	/** The creature's death rule, or "unmanaged" if it has none yet: see `isManaged`. */
	rule: optional(
		picklist(["unmanaged", "monster", ...SETTINGS["death-rule"].values]),
		"unmanaged"
	),
	hp: optional(Integer, 0),
	/** 0 if the creature has no maximum HP. */
	maxHp: optional(NonNegativeInteger, 0),
	/** `maxHp` is 0 because it was reduced, as by Life Drain, and not because it is blank. */
	drained: optional(boolean(), false),
	tempHp: optional(NonNegativeInteger, 0),
	condition: optional(Condition, { kind: "up" }),
	prone: optional(boolean(), false),
	hasReaction: optional(boolean(), true),
	latestTurn: optional(nullable(LatestTurn), null),
	/**
	 * The rest in progress, and who has reported it. A hit, a turn, a combat or elapsed time resets
	 * it to null.
	 */
	rest: optional(nullable(object({ long: boolean(), sources: array(RestSource) })), null),
	/** A death save was whispered or blind, so the rest of this knock-down is secret. */
	secret: optional(boolean(), false),
	/** A secret third save has killed or stabilized the hero, and the outcome is not public yet. */
	unrevealed: optional(boolean(), false),
	/** Set while blind saves hide that outcome from the hero's player, who is still asked to roll. */
	decoySave: optional(nullable(picklist(["not-due", "due"])), null),
	allowedSkill: optional(nullable(picklist(SKILL_NAMES)), null),
	carriedFailures: optional(createCountSchema(MAX_CARRIED_FAILURES), 0),
	knockDownCount: optional(NonNegativeInteger, 0),
	savesLost: optional(Integer, 0),
	hadLastStand: optional(boolean(), false),
	shield: optional(nullable(Shield), null),
	/** Unwielded shields that are damaged or custom, stored so that swapping repairs nothing. */
	stowedShields: optional(array(Shield), () => []),
	/** Suppresses the offer of a block after a hit on this creature. */
	offersMuted: optional(boolean(), false),
	// The GM's overrides of the sheet. With null, the sheet's value applies.
	isShieldRemoved: optional(boolean(), false),
	hasShieldProficiency: optional(nullable(boolean()), null),
	hasToolProficiency: optional(nullable(boolean()), null),
	role: optional(nullable(CreatureRole), null)
});
var DEFAULT_CREATURE = getDefaults(Creature);
var PackedCreature = partial(Creature);
var packCreature = (creature) => getChangedFields(creature, DEFAULT_CREATURE);
function unpackCreature(packed = {}) {
	return { ...DEFAULT_CREATURE, ...packed };
}
function hasCondition({ condition }, ...kinds) {
	return kinds.includes(condition.kind);
}
var isManaged = ({ rule }) => rule !== "unmanaged";
var isHero = ({ rule }) => rule !== "monster";
var getOwnedShields = ({ shield, stowedShields }) => shield ? [shield, ...stowedShields] : stowedShields;
var getShieldDamage = ({ hp, maxHp, excessDamage = 0 }) => maxHp - hp + excessDamage;
var hasKnockDownPenalty = ({ carriedFailures, knockDownCount }) => carriedFailures > 0 || knockDownCount > 0;
var isAwaitingHitDice = (creature) => creature.rest !== null && hasKnockDownPenalty(creature);
function canAct(creature) {
	const isHpUnknown = creature.hp === 0 && creature.maxHp === 0;
	return hasCondition(creature, "up", "last-stand", "spent") && (creature.hp > 0 || isHpUnknown);
}
var needsTurnsToResolve = (creature) => hasCondition(creature, "dying", "last-stand") || !!creature.decoySave;
function isRollDue({ condition, decoySave }) {
	if (decoySave) return decoySave === "due";
	if (condition.kind === "dying") return condition.due !== "no";
	return condition.kind === "downed" && condition.checkDue;
}
function isRollDueAtOnce({ condition }) {
	if (condition.kind === "dying") return condition.due === "at-once";
	return condition.kind === "downed" && condition.checkDue;
}
function getLastStandTurnsLeft({ condition }) {
	return condition.kind === "last-stand" ? Math.ceil(condition.seconds / TURN_SECONDS) : 0;
}
function rebaseBoxCounts(boxes, oldBase = EMPTY_BOXES, newBase = EMPTY_BOXES) {
	const rebaseCount = (kind) => Math.max(0, Math.min(3, newBase[kind] + boxes[kind] - oldBase[kind]));
	return { successes: rebaseCount("successes"), failures: rebaseCount("failures") };
}

// src/rules/dice/arithmetic.ts
var MATH_FUNCTIONS = {
	floor: Math.floor,
	ceil: Math.ceil,
	round: Math.round,
	abs: Math.abs
};
var CLOSING_BRACKETS = { "(": ")", "[[": "]]" };
var TOKEN_PATTERN = /\[\[|\[[^[\]]*\]|\]\]|\d*\.?\d+|floor|ceil|round|abs|c[sf]|ro|[kd][hl]|\*\*|[<>]=|\S/g;
var MAX_TOKENS = 2e3;
var MAX_DICE = 100;
var MAX_SIDES = 1e3;
var MAX_REROLLS_PER_DIE = 100;
function applyKeepDrop(values, { keep, drop } = {}) {
	const descending = [...values].sort((a, b) => b - a);
	if (!keep && !drop) return descending;
	const count = keep?.count ?? Math.max(0, values.length - (drop?.count ?? 0));
	const keepsHighest = keep ? keep.end !== "l" : drop?.end !== "h";
	return (keepsHighest ? descending : descending.reverse()).slice(0, count);
}
var meetsComparePoint = (value, operator, point) => value === point || operator[0] === ">" && value > point || operator[0] === "<" && value < point;
var isIntegerUpTo = (value, maximum) => Number.isInteger(value) && value >= 0 && value <= maximum;
var ExpressionParser = class {
	constructor(tokens, rollDie2) {
		this.index = 0;
		this.tokens = tokens;
		this.rollDie = rollDie2;
	}
	parseExpression() {
		const value = this.parseSum();
		return this.index === this.tokens.length ? value : NaN;
	}
	peekToken() {
		return this.tokens[this.index];
	}
	readToken() {
		return this.tokens[this.index++];
	}
	/** Consumes the next token if it is `expected`, and returns whether it was. */
	acceptToken(expected) {
		if (this.peekToken() !== expected) return false;
		this.index++;
		return true;
	}
	/** Consumes and returns the next token if it matches `pattern`. Otherwise returns "". */
	acceptPattern(pattern) {
		return pattern.test(this.peekToken() ?? "") ? this.readToken() : "";
	}
	parseSum() {
		let value = this.parseProduct();
		while (this.peekToken() === "+" || this.peekToken() === "-") value += this.parseProduct();
		return value;
	}
	parseProduct() {
		let value = this.parsePower();
		for (; ; ) {
			if (this.acceptToken("*")) value *= this.parsePower();
			else if (this.acceptToken("/")) value /= this.parsePower();
			else if (this.acceptToken("%")) value %= this.parsePower();
			else return value;
		}
	}
	parsePower() {
		const base = this.parseSignedTerm();
		return this.acceptToken("**") ? base ** this.parsePower() : base;
	}
	parseSignedTerm() {
		if (this.acceptToken("-")) return -this.parseSignedTerm();
		if (this.acceptToken("+")) return this.parseSignedTerm();
		const value = this.peekToken() === "d" ? 1 : this.parsePrimary();
		return this.acceptToken("d") ? this.parseDice(value) : value;
	}
	/** Parses a number, a function call, a group or a bracketed expression. */
	parsePrimary() {
		const token = this.readToken();
		if (token === void 0) return NaN;
		if (token === "{") return this.parseGroup();
		const mathFunction = MATH_FUNCTIONS[token];
		if (mathFunction) return mathFunction(this.parsePrimary());
		const closingBracket = CLOSING_BRACKETS[token];
		if (!closingBracket) return Number(token);
		const value = this.parseSum();
		return this.acceptToken(closingBracket) ? value : NaN;
	}
	/** Parses what follows a "{". */
	parseGroup() {
		const members = [this.parseSum()];
		while (this.acceptToken(",")) members.push(this.parseSum());
		if (!this.acceptToken("}") || members.some(Number.isNaN)) return NaN;
		const keepDrop = this.parseKeepDrop();
		return keepDrop && members.length === 1 ? NaN : sum(applyKeepDrop(members, keepDrop));
	}
	parseKeepDrop() {
		const token = this.acceptPattern(/^[kd][hl]?$/);
		if (!token) return void 0;
		const count = Number(this.acceptPattern(/^\d+$/) || 1);
		const selection = { end: token.slice(1), count };
		return token.startsWith("k") ? { keep: selection } : { drop: selection };
	}
	/** Parses the sides and modifiers that follow a "d", and rolls `count` dice. */
	parseDice(count) {
		const sides = this.parsePrimary();
		const rerolls = [];
		let keepDrop = this.parseKeepDrop();
		for (; ; ) {
			const modifier = this.acceptPattern(/^(ro?|c[sf])$/);
			if (!modifier) break;
			const operator = this.acceptPattern(/^[<>=]/);
			const point = Number(this.readToken());
			if (Number.isNaN(point)) return NaN;
			if (modifier.startsWith("r"))
				rerolls.push({ maxRerolls: modifier === "ro" ? 1 : Infinity, operator, point });
			keepDrop ?? (keepDrop = this.parseKeepDrop());
		}
		if (!isIntegerUpTo(count, MAX_DICE) || !isIntegerUpTo(sides, MAX_SIDES)) return NaN;
		const faces = Array.from({ length: count }, () => this.rollFace(sides, rerolls));
		return faces.some(Number.isNaN) ? NaN : sum(applyKeepDrop(faces, keepDrop));
	}
	rollFace(sides, rerolls) {
		for (let rerollCount = 0; rerollCount <= MAX_REROLLS_PER_DIE; rerollCount++) {
			const face = sides === 0 ? 0 : this.rollDie(sides);
			const needsReroll = rerolls.some(
				({ maxRerolls, operator, point }) => rerollCount < maxRerolls && meetsComparePoint(face, operator, point)
			);
			if (!needsReroll) return face;
		}
		return NaN;
	}
};
var isLabel = (token) => /^\[.*\]/.test(token);
function evaluateDiceExpression(expression, rollDie2 = () => NaN) {
	const matches = expression.toLowerCase().match(TOKEN_PATTERN) ?? [];
	const tokens = matches.filter((token) => !isLabel(token));
	if (tokens.length > MAX_TOKENS) return NaN;
	return new ExpressionParser(tokens, rollDie2).parseExpression();
}

// src/rules/dice/dice.ts
var RollPart = object({ label: string(), value: Integer, isLate: optional(boolean()) });
var D20Roll = object({
	natural: NonNegativeInteger,
	/** Every d20 rolled, the one that counts included. */
	faces: array(NonNegativeInteger),
	/** The sheet's own modifier. */
	bonus: Integer,
	parts: optional(array(RollPart)),
	source: picklist(["script", "typed", "sheet", "chat", "last-stand"]),
	whispered: optional(boolean()),
	/** Roll20 hid the result from the player who rolled it, as `/sr` does. Only the GM may read it. */
	isHiddenFromRoller: optional(boolean()),
	/** The DC of the save or check. Absent in rolls stored by versions with no DC setting. */
	dc: optional(NonNegativeInteger),
	/** This roll replaces a failed roll. */
	isReroll: optional(boolean()),
	/** The second d20 of a sheet that rolled two and chose neither. The first counts. */
	unusedFace: optional(NonNegativeInteger),
	/** Modifiers on the sheet that could not be parsed, and are not in the total. */
	unparsedModifiers: optional(array(string())),
	/** The 2024 exhaustion penalty. The sheet's `bonus` may or may not include it already. */
	exhaustion: optional(NonNegativeInteger)
});
function getRollTotal({ natural, bonus, parts = [] }) {
	return natural + bonus + sum(parts.map(({ value }) => value));
}
var rollHighestFace = (sides) => sides;
var rollLowestFace = () => 1;
function rollFormula(rollDie2, formula) {
	return formula.flat + (toHp(Math.floor(evaluateDiceExpression(formula.dice ?? "0", rollDie2))) ?? 0);
}
function rollBonusPart(rollDie2, bonus) {
	return { label: bonus.label, value: rollFormula(rollDie2, bonus) };
}
function rollD20Faces(rollDie2, modifier, options) {
	if (options.die) return [options.die.face];
	const sheetFaces = [...options.sheetFaces ?? []];
	const rollFace = () => {
		const face = sheetFaces.shift() ?? rollDie2(20);
		return face === 1 && modifier.lucky ? rollDie2(20) : face;
	};
	const hasAdvantage = Boolean(modifier.advantage || options.advantage);
	const hasDisadvantage = Boolean(modifier.disadvantage || options.disadvantage);
	return hasAdvantage === hasDisadvantage ? [rollFace()] : [rollFace(), rollFace()];
}
function rollD20(rollDie2, modifier, options = {}) {
	const faces = rollD20Faces(rollDie2, modifier, options);
	const selectFace = modifier.disadvantage || options.disadvantage ? Math.min : Math.max;
	const bonus = rollFormula(rollDie2, modifier);
	const partBonuses = [...modifier.bonuses ?? [], ...options.bonus ? [options.bonus] : []];
	const parts = partBonuses.map((partBonus) => rollBonusPart(rollDie2, partBonus));
	const { floor = 0, unparsedModifiers, exhaustion } = modifier;
	return {
		natural: Math.max(floor, selectFace(...faces)),
		faces,
		bonus,
		...parts.length > 0 && { parts },
		source: options.die?.source ?? (options.sheetFaces ? "sheet" : "script"),
		...unparsedModifiers?.length && { unparsedModifiers },
		...exhaustion && { exhaustion }
	};
}
function rollMaximizedD20(modifier, { bonus }) {
	const maximizeFormula = (formula) => formula.maximizedTotal === void 0 ? formula : { ...formula, flat: formula.maximizedTotal, dice: "0" };
	const bonuses = modifier.bonuses?.map(maximizeFormula);
	const roll = rollD20(rollHighestFace, maximizeFormula({ ...modifier, bonuses }), {
		bonus: bonus && maximizeFormula(bonus)
	});
	return { ...roll, faces: [20], source: "last-stand" };
}
function parseFormula(text) {
	const normalized = text.replace(/[\u2212\u2013]/g, "-");
	const flat = toHp(Math.floor(evaluateDiceExpression(normalized)));
	if (flat !== void 0) return { flat };
	return Number.isFinite(evaluateDiceExpression(normalized, rollHighestFace)) ? { flat: 0, dice: normalized } : void 0;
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
function renderGmButton(label, command) {
	return new GmButton(html`<a href="${command}" style="${GM_BUTTON_STYLE}">${label}</a>`.markup);
}
var isGmButton = (content) => content instanceof GmButton;
function renderRollQuery(question, ...answers) {
	return html`?{${joinHtml([question, ...answers], html`|`)}}`;
}
var renderLine = (content) => html`<div style="margin:2px 0">${content}</div>`;
var renderListItem = (content) => html`<div style="margin:4px 0 8px">${content}</div>`;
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
var formatSignedTerm = (value) => ` ${value < 0 ? "-" : "+"} ${Math.abs(value)}`;
var ROLL_SOURCE_LABELS = {
	script: "",
	typed: "typed",
	sheet: "from the sheet",
	chat: "from chat",
	"last-stand": "Last Stand"
};
function renderRollBreakdown(roll) {
	const parts = (roll.parts ?? []).map(
		({ label, value }) => `${formatSignedTerm(value)} (${label})`
	);
	const modifiers = [roll.bonus ? formatSignedTerm(roll.bonus) : "", ...parts].join("");
	const { natural, faces, unusedFace, unparsedModifiers, exhaustion } = roll;
	const remarks = [
		ROLL_SOURCE_LABELS[roll.source],
		(faces.length > 1 || faces[0] !== natural) && `rolled ${faces.join(" and ")}`,
		unusedFace && `the first d20 counts, not the ${unusedFace}`,
		exhaustion && `exhaustion's -${exhaustion} may be missing`,
		unparsedModifiers && `could not read, so left out: ${unparsedModifiers.join(", ")}`
	].filter(Boolean);
	const remarkSuffix = remarks.length > 0 && ` (${remarks.join("; ")})`;
	return html`d20 ${modifiers && `${natural}${modifiers} = `}${renderBold(getRollTotal(roll))}${remarkSuffix}`;
}
function formatDuration(seconds) {
	const parts = {
		h: Math.floor(seconds / 3600),
		min: Math.floor(seconds / 60) % 60,
		s: seconds % 60
	};
	return Object.entries(parts).flatMap(([unit, count]) => count ? `${count} ${unit}` : []).join(" ");
}

// src/cards/shared-text.ts
var ROLL_TYPE_LABELS = {
	"death-save": { name: "death save", title: "Death save" },
	constitution: { name: "Constitution check", title: "Constitution check" }
};
var BONUS_QUERY = renderRollQuery("Bonus, such as 3 or 1d4");
var DURATION_QUERY = renderRollQuery("How long, such as 30s, 10m or 2h");
var MARKER_QUERY = renderRollQuery("Marker name, or none");
var PUBLIC_SHEET_ROLL_WARNING = "A public roll shows its number to everyone, and no script can hide that. Use the button, or whisper the roll.";
function formatSkillName(skill) {
	return skill.replace(/_/g, " ").replace(/\b(?!of\b)[a-z]/g, (initial) => initial.toUpperCase());
}
var REQUEST_STATUS_TITLES = {
	sent: "Asked the GM",
	waiting: "Already waiting for the GM"
};

// src/cards/notices.ts
var SANDBOX_WARNING = "This game runs Mod sandbox 1.0, which cannot read the D&D 2024 sheet, so those characters are left alone. On the game's Mod (API) Scripts page, switch the sandbox to 1.5 (once called Experimental) and restart it.";
var BROKEN_TRACKER_TEXT = "The turn order is broken: it is not a list of rows. Clear the turn tracker, then try again.";
var CLOSED_TRACKER_TEXT = "The turn tracker's rows are moving, but Roll20 reports it as closed, so no turns are being counted. Open the tracker. If it is open already, type !hk turn for each turn of a hero who is down.";
var FIRST_ROLL_STANDS_TEXT = "has rolled initiative already, and that first roll stands. To roll again, type !hk init.";
var NOT_BLIND_TEXT = "You have seen the number of that roll. It counts all the same.";
var renderGmAlert = (title, tone, ...texts) => renderCard(renderPanel(title, texts.map(renderLine), tone)).markup;
function renderErrorCard(error) {
	const text = "That action failed, and its creatures are as they were. The next one will work; the Mod console has the details.";
	return renderGmAlert("HardKnocks hit a fault", "danger", text, String(error).slice(0, 200));
}
var INSTALLED_TWICE_CARD = renderGmAlert(
	"Installed twice",
	"warning",
	"HardKnocks is installed twice, and one copy has stood down. Delete one on the game's Mod (API) Scripts page."
);
function renderInitiativeLine(name, skill, roll, replacedTotal, allowedSkill) {
	const replacementNote = replacedTotal !== void 0 && `, which replaces ${replacedTotal}`;
	const allowanceNote = !!allowedSkill && allowedSkill !== skill && `. The allowance to roll ${formatSkillName(allowedSkill)} is spent.`;
	return html`${renderBold(name)}, ${formatSkillName(skill)}: ${renderRollBreakdown(roll)}${replacementNote}${allowanceNote}`;
}
var BACKUP_READ_FAILURE_TEXTS = {
	"newer-version": "from a newer HardKnocks",
	damaged: "damaged",
	timeout: "still on its way from Roll20"
};

// src/util/text.ts
function toText(value) {
	return typeof value === "string" || typeof value === "number" ? String(value) : "";
}
function normalizeName(text) {
	return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}
function pluralize(count, noun) {
	if (count === 1) return `${count} ${noun}`;
	const suffix = noun.endsWith("s") ? "es" : "s";
	return `${count} ${noun}${suffix}`;
}

// src/roll20/trace.ts
var MAX_VALUE_LENGTH = 1500;
var TRACED_TOKEN_PROPERTY_PATTERN = /^(_id|_pageid|name|represents|layer|statusmarkers|bar\d_(value|max|link))$/;
var isTracing = false;
function setTracing(isEnabled) {
	isTracing = isEnabled;
	const { sandboxVersion: sandboxVersion2, nodeVersion } = Campaign();
	logTrace("started", { version: "1.5.0", sandboxVersion: sandboxVersion2, nodeVersion });
}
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
function setProperties(object2, values, method = "set") {
	logTrace(method, object2.id, values);
	object2[method](values);
}
function getTextProperty(object2, property) {
	return toText(object2.get(property));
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
function invalidateAttributeName(characterId, name) {
	cachedAttributeIds.delete(getCacheKey(characterId, name));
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
var isWritingAttribute = () => isWriteInProgress;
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
function isSheetItem(name) {
	return JSON.stringify(Campaign().computedSummary ?? []).includes(`"${name}"`);
}

// src/roll20/players.ts
var SCRIPT_PLAYER_ID = "API";
var isGm = (playerId) => playerId === SCRIPT_PLAYER_ID || playerIsGM(playerId);
var getPlayer = (id) => getObj("player", id);
var getAllPlayers = () => findObjs({ _type: "player" });
function getControlledByIds(object2) {
	return getTextProperty(object2, "controlledby").split(",").map((id) => id.trim()).filter(Boolean);
}
function getControllingPlayers(object2) {
	const controllerIds = getControlledByIds(object2);
	const playerIds = controllerIds.includes("all") ? getAllPlayers().map(({ id }) => id) : controllerIds.filter(getPlayer);
	return playerIds.filter((id) => !isGm(id));
}
var isPartyCharacter = (character) => !!character.get("inParty") || getControllingPlayers(character).length > 0;
var isPlayerOnline = (id) => Boolean(getPlayer(id)?.get("_online"));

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
function logVersion() {
	log(`-=> HardKnocks v${"1.5.0"} <=-`);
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
var rollDie = (sides) => randomInteger(sides);
var getGlobalState = () => state;
function getOneClickOptions() {
	return (typeof globalconfig === "undefined" ? void 0 : globalconfig?.hardknocks) ?? {};
}
var sandboxVersion;
function isOldSandbox() {
	sandboxVersion ?? (sandboxVersion = Campaign().sandboxVersion ?? "1.0");
	return /^(1\.0|default)$/i.test(sandboxVersion);
}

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

// src/roll20/tracker.ts
var isCustomRow = (row) => String(row.id) === "-1";
var ROLL20_ROW_KEYS = ["id", "pr", "custom", "formula", "_pageid"];
var isScriptRow = (row) => isCustomRow(row) && Object.keys(row).some((key) => !ROLL20_ROW_KEYS.includes(key));
var getTurnOrderJson = () => getTextProperty(Campaign(), "turnorder").trim() || "[]";
function readTurnOrder() {
	const rows = parseJson(getTurnOrderJson());
	const isRow = (row) => isJsonObject(row) && "id" in row;
	return Array.isArray(rows) && rows.every(isRow) ? rows : void 0;
}
var isTrackerOpen = () => Boolean(Campaign().get("initiativepage"));
function writeTurnOrder(rows, pageId = getTextProperty(Campaign(), "playerpageid")) {
	const writes = {
		...rows && { turnorder: JSON.stringify(rows) },
		...!isTrackerOpen() && { initiativepage: pageId || true }
	};
	if (Object.keys(writes).length) setProperties(Campaign(), writes);
}

// src/util/array.ts
var getLast = (list) => list[list.length - 1];
var rotateArray = (items, offset) => [
	...items.slice(offset),
	...items.slice(0, offset)
];

// src/rules/time/tracker-moves.ts
var ROUND_MARKER_KEY = "-1 -1";
var isBackRotation = (before, after) => before.length > 1 && isJsonEqual(after, rotateArray(before, -1));
var isRotation = (before, after) => !isJsonEqual(before, after) && before.some((_, offset) => isJsonEqual(after, rotateArray(before, offset)));
function isTopRowRemoved(before, after) {
	const remainingKeys = before.filter((key) => after.includes(key));
	return isJsonEqual(after, before.slice(1)) || remainingKeys[0] !== before[0] && isJsonEqual(after, remainingKeys);
}
function matchSimpleMove(before, after) {
	if (isJsonEqual(before, after)) return void 0;
	if (isJsonEqual(after, rotateArray(before, 1)) || isTopRowRemoved(before, after))
		return "forward";
	if (isBackRotation(before, after)) return "back";
	return isJsonEqual(after, [before[1], before[0], ...before.slice(2)]) ? "delay" : void 0;
}
function isRotationPastRows(before, after, predicate) {
	const nextIndex = before.findIndex((key, index) => index > 0 && !predicate(key));
	return nextIndex > 0 && isJsonEqual(after, rotateArray(before, nextIndex));
}
function classifyKeyMove(before, after, { isCreature, isSkipped }) {
	if (isRotationPastRows(before, after, isSkipped)) return "forward";
	const simpleMove = matchSimpleMove(before, after);
	if (simpleMove && simpleMove !== "delay") return simpleMove;
	if (!before.length || before[0] === after[0]) return "other";
	if (isRotationPastRows(before, after, (key) => !isCreature(key))) return "forward";
	if (!isCreature(before[0]) || !isCreature(after[0])) return "other";
	return simpleMove ?? matchSimpleMove(before.filter(isCreature), after.filter(isCreature)) ?? "other";
}
function isSortForNewRound(before, after, classifier) {
	const markerIndex = before.indexOf(ROUND_MARKER_KEY);
	const wasMarkerNext = markerIndex > 0 && !before.slice(1, markerIndex).some(classifier.isCreature);
	if (!wasMarkerNext || markerIndex === before.length - 1 || getLast(after) !== ROUND_MARKER_KEY)
		return false;
	return !isJsonEqual(before, after) && !isRotation(before, after);
}
var isNextClick = (before, after, classifier) => isRotationPastRows(before, after, classifier.isSkipped) || isJsonEqual(after, rotateArray(before, 1)) || isSortForNewRound(before, after, classifier);
function mayBeManualSort(before, after, move) {
	const wasSorted = isSortedDescending(before.totals);
	const isSorted = isSortedDescending(after.totals);
	if (move === "delay") return !wasSorted || isSorted;
	return before.rowKeys.length === after.rowKeys.length && !wasSorted && isSorted;
}
function classifyTrackerMove(before, after, phase, classifier) {
	const isRunning = phase === "running";
	const isSameSize = before.rowKeys.length === after.rowKeys.length;
	if (!after.rowKeys.length || !isRunning && after.rowKeys.length < before.rowKeys.length)
		return "other";
	if (isRunning && isSameSize && isSortForNewRound(before.rowKeys, after.rowKeys, classifier)) {
		const isDelay = !isSortedDescending(after.totals) && after.rowKeys[1] === before.rowKeys[0];
		return isDelay ? "delay" : "forward";
	}
	const move = classifyKeyMove(before.rowKeys, after.rowKeys, classifier);
	return phase === "rolling" && mayBeManualSort(before, after, move) ? "other" : move;
}
function getSkippedRows(before, after) {
	const offset = before.indexOf(after[0], 1);
	return isJsonEqual(after, rotateArray(before, offset)) ? before.slice(1, offset) : [];
}
function filterRows({ rowKeys, totals }, predicate) {
	const isKept = rowKeys.map(predicate);
	return {
		rowKeys: rowKeys.filter((_, index) => isKept[index]),
		totals: totals.filter((_, index) => isKept[index])
	};
}
var areRowsEqual = (a, b) => isJsonEqual([a.rowKeys, a.totals], [b.rowKeys, b.totals]);
function isSortedDescending(totals) {
	const numbers = totals.filter((total) => total !== null);
	return numbers.every((total, index) => total <= (numbers[index - 1] ?? total));
}
var formatRows = ({ rowKeys, totals }) => rowKeys.map((key, index) => `${key} ${totals[index]}`);
function getRowsWithNewTotals(before, after) {
	const oldRows = new Set(formatRows(before));
	const newRows = formatRows(after);
	return after.rowKeys.filter(
		(_, index) => after.totals[index] !== null && !oldRows.has(newRows[index])
	);
}
function areMostRowsRerolled(before, after) {
	const rerolledCount = getRowsWithNewTotals(before, after).filter(
		(key) => before.rowKeys.includes(key)
	).length;
	return rerolledCount > 1 && rerolledCount > before.rowKeys.length / 2;
}

// src/rules/time/reinforcements.ts
var UnsortedChanges = object({
	/** The rows that were added. Emptied when an older creature's total changes. */
	addedRowKeys: array(string()),
	/** The epoch in which an older creature's total changed. Rows added in it are not recorded. */
	editEpochId: optional(NonNegativeInteger)
});
function updateUnsortedChanges(before, after, { isCreature }) {
	const { epochId, unsortedChanges } = before;
	const addedRowKeys = after.rowKeys.filter(
		(key) => !before.rowKeys.includes(key) || unsortedChanges?.addedRowKeys.includes(key)
	);
	const hasOldTotalChanged = getRowsWithNewTotals(before, after).some(
		(key) => !addedRowKeys.includes(key) && isCreature(key)
	);
	if (hasOldTotalChanged || unsortedChanges?.editEpochId === epochId)
		return { addedRowKeys: [], editEpochId: epochId };
	return addedRowKeys.length ? { addedRowKeys } : void 0;
}
function isManualSort(before, after, previousTurnKey, classifier) {
	const isReordered = !isJsonEqual(before.rowKeys, after.rowKeys) && isJsonEqual(formatRows(before).sort(), formatRows(after).sort());
	if (!isReordered || !isSortedDescending(after.totals)) return false;
	if (isNextClick(before.rowKeys, after.rowKeys, classifier)) return false;
	const topRowKey = after.rowKeys[0];
	const isTopRowNew = topRowKey !== previousTurnKey && !!before.unsortedChanges?.addedRowKeys.includes(topRowKey);
	return isTopRowNew || !isBackRotation(before.rowKeys, after.rowKeys);
}
function getOrderFromCurrentTurn(before, sorted) {
	const sortedRows = formatRows(sorted);
	const indexesInTurnOrder = [];
	for (const row of formatRows(before))
		indexesInTurnOrder.push(
			sortedRows.findIndex((other, index) => other === row && !indexesInTurnOrder.includes(index))
		);
	const tieEndIndex = before.totals.findIndex(
		(total) => total !== null && total !== before.totals[0]
	);
	const remainingIndexes = rotateArray(indexesInTurnOrder, Math.max(0, tieEndIndex));
	const order = sorted.totals.map((total, index) => {
		if (total === null) return index;
		const position = remainingIndexes.findIndex((other) => sorted.totals[other] === total);
		return remainingIndexes.splice(position, 1)[0];
	});
	return rotateArray(order, order.indexOf(indexesInTurnOrder[0]));
}

// src/rules/time/combat-phase.ts
var CombatPhase = picklist(["none", "rolling", "running", "over"]);
var TRANSITIONS = {
	none: { initiative: "rolling", open: "over" },
	rolling: { next: "running", rest: "over", close: "none" },
	running: { initiative: "rolling", rest: "over", close: "none" },
	over: { initiative: "rolling", next: "running", close: "none" }
};
var getNextPhase = (phase, transition) => TRANSITIONS[phase][transition] ?? phase;
var getPreviousPhase = (phase, transition, previousPhase) => TRANSITIONS[previousPhase][transition] === phase ? previousPhase : phase;
var isCombatPhaseActive = (phase) => phase === "rolling" || phase === "running";

// src/rules/rule-event-traits.ts
var TRAITS_BY_EVENT_TYPE = {
	absorbed: ["fix", "minor"],
	blocked: ["fix", "shield"],
	"knocked-down": ["fix"],
	damaged: ["fix"],
	healed: ["fix"],
	"stayed-up": ["fix"],
	bled: [],
	"bled-out": [],
	"hit-at-zero": ["fix", "minor", "count", "die"],
	rolled: ["fix", "count", "die"],
	medicine: ["fix"],
	"check-due": [],
	"roll-overtaken": ["fix", "count"],
	"check-reminder": [],
	"late-roll": ["count"],
	"no-longer-stable": [],
	"starts-with": ["count"],
	carries: ["count"],
	cleared: ["count"],
	"save-lost": ["count"],
	"wakes-in": ["count", "die"],
	"last-stand-turn": [],
	unconscious: ["check"],
	died: ["third-save"],
	"boxes-synced": ["die"],
	"boxes-reverted": ["minor"],
	rested: [],
	"time-passed": [],
	repaired: ["shield"],
	"wrong-number": ["fix"],
	halved: ["fix"],
	"same-attack": ["fix"],
	"not-repaired": ["shield"],
	equipped: ["shield"],
	allowed: [],
	set: ["count", "die"],
	corrected: ["fix"],
	"hp-synced": [],
	"temp-hp-synced": [],
	"ambiguous-edit": ["minor"],
	"rejected-changes-omitted": [],
	revealed: [],
	"invalid-text": ["minor"],
	"already-at-maximum": ["minor"],
	undone: ["fix"],
	"save-due": ["count"],
	"save-at-once": ["count"],
	conscious: ["check"],
	"downed-turn": ["minor"],
	"late-turn": [],
	stable: ["third-save"],
	"knocked-out": [],
	"got-up": ["fix"],
	waking: [],
	"waking-turn": [],
	awake: [],
	recovered: [],
	resurrected: [],
	raised: [],
	"last-stand": [],
	spent: [],
	fading: [],
	"dead-not-healed": ["fix"],
	"spent-not-healed": [],
	"still-dying": [],
	"check-still-due": [],
	"no-tracker": [],
	"check-unrolled": [],
	"no-benefits": [],
	"dead-cannot-rest": [],
	"needs-hit-dice": [],
	"still-downed": [],
	"never-down": [],
	"had-rested": ["fix"],
	"shield-destroyed": [],
	replayed: [],
	"damage-is-lower-bound": [],
	"downed-in-last-stand": [],
	"ambiguous-healing": ["minor"],
	"dying-again": [],
	"hit-of-unknown-size": [],
	"already-repaired": [],
	"same-roll": [],
	muted: [],
	unmuted: [],
	"rolled-blind": ["minor"],
	"already-over": ["minor", "die"],
	subtracted: ["fix"],
	reset: []
};
var hasEventTrait = ({ type }, ...traits) => TRAITS_BY_EVENT_TYPE[type].some((trait) => traits.includes(trait));

// src/rules/display/secrets.ts
function hasSecretSaves(creature, settings) {
	return creature.secret || settings["secret-saves"] !== "off";
}
function getApparentCreature(creature) {
	if (!creature.unrevealed) return creature;
	const due = creature.decoySave === "due" ? "this-turn" : "no";
	return {
		...creature,
		condition: { kind: "dying", ...EMPTY_BOXES, due },
		unrevealed: false,
		decoySave: null
	};
}
function getLifeStage(creature) {
	const apparent = getApparentCreature(creature);
	if (hasCondition(apparent, "up", "waking")) return "up";
	if (hasCondition(apparent, "dying", "stable", "downed")) return "down";
	return hasCondition(apparent, "dead") ? "dead" : "last-stand";
}
var isApparentlyDying = (creature) => hasCondition(getApparentCreature(creature), "dying");
function getPublicCreature(creature, settings) {
	const apparent = getApparentCreature(creature);
	const { condition } = apparent;
	const hidesDue = hasSecretSaves(creature, settings) && condition.kind === "dying" && condition.due === "this-turn";
	return hidesDue ? { ...apparent, condition: { ...condition, due: "no" } } : apparent;
}
function hasOnlySecretChanges(before, after, settings) {
	const getPublicState = (creature) => [
		creature.hp,
		getApparentCreature(creature).condition.kind
	];
	return hasSecretSaves(after, settings) && after.hp <= 0 && isJsonEqual(getPublicState(before), getPublicState(after));
}
function revealSecretOutcome({ creature, events }) {
	if (!creature.unrevealed) return;
	creature.unrevealed = false;
	creature.decoySave = null;
	events.push({ type: "revealed", isDead: hasCondition(creature, "dead") });
}
function restrictEventVisibility({ creature, events, rule, settings }, before) {
	const wasWhispered = events.some((event) => event.type === "rolled" && event.roll.whispered);
	creature.secret || (creature.secret = wasWhispered);
	if (!hasCondition(creature, "dying", "stable", "dead")) creature.unrevealed = false;
	if (!creature.unrevealed) creature.decoySave = null;
	const isGmOnly = (event) => event.type === "rolled" && !!event.roll.isHiddenFromRoller || !!rule.saves?.isBlind(creature, settings) && hasEventTrait(event, "die", "third-save");
	const hidesCounts = hasSecretSaves(before, settings) || creature.secret || creature.unrevealed;
	const isPrivate = (event) => hidesCounts && hasEventTrait(event, "count") || creature.unrevealed && hasEventTrait(event, "third-save") || wasWhispered && hasEventTrait(event, "check");
	for (const event of events) {
		if (isGmOnly(event)) event.visibility = "gm";
		else if (isPrivate(event)) event.visibility ?? (event.visibility = "private");
		else if (event.type === "medicine" && event.roll.whispered) event.visibility = "gm";
	}
	if (creature.hp > 0) creature.secret = false;
}

// src/rules/conditions.ts
function killCreature({ creature, events }, cause, boxes = EMPTY_BOXES) {
	creature.hp = Math.min(creature.hp, 0);
	creature.condition = { kind: "dead", successes: boxes.successes, failures: boxes.failures };
	events.push({ type: "died", cause });
}
function restoreConsciousness(context, hp, { isResurrection: isResurrection2 = false } = {}) {
	const { creature, events, rule } = context;
	creature.hp = hp;
	creature.condition = { kind: "up" };
	creature.prone = rule.saves !== null;
	events.push({ type: isResurrection2 ? "resurrected" : "got-up" });
	rule.applyRecoveryCost(context, { isResurrection: isResurrection2 });
}
function becomeStable({ creature, rollDie: rollDie2, events, rule }) {
	const hours = rollDie2(rule.stableHoursDieSides);
	creature.condition = { kind: "stable", seconds: hours * HOUR_SECONDS };
	events.push({ type: "stable" }, { type: "wakes-in", count: hours });
}
function isMassiveDamage({ maxHp }, amount) {
	return maxHp > 0 && amount >= maxHp;
}
var isAtNegativeMaximum = (creature) => isMassiveDamage(creature, -creature.hp);
function recordKnockDown({ creature, rule }) {
	creature.hp = 0;
	if (rule.saves?.carriesFailures) creature.knockDownCount++;
}

// src/rules/violations.ts
var RuleViolationError = class extends Error {
	constructor(violation) {
		super(violation.reason);
		this.violation = violation;
	}
};
function ignoreViolation(operation) {
	try {
		return operation();
	} catch (error) {
		if (error instanceof RuleViolationError) return void 0;
		throw error;
	}
}

// src/rules/death-saves/death-saves.ts
var isBlind = (creature, settings) => settings["secret-saves"] === "blind" && isApparentlyDying(creature);
var STABLE_HOURS_DIE_SIDES = 4;
var getRollDc = ({ dc = getDcSetting("death-save") }) => dc;
var isSuccess = (roll) => roll.natural === 20 || roll.natural !== 1 && getRollTotal(roll) >= getRollDc(roll);
function applySaveCounts(context, { successes, failures }, { keepsSaveDue = false } = {}) {
	const { creature, settings } = context;
	const { condition } = getApparentCreature(creature);
	const due = keepsSaveDue && condition.kind === "dying" ? condition.due : "no";
	if (failures >= 3) killCreature(context, "failures", { successes, failures: 3 });
	else if (successes >= 3) becomeStable(context);
	else creature.condition = { kind: "dying", successes, failures, due };
	creature.unrevealed = !hasCondition(creature, "dying") && hasSecretSaves(creature, settings);
	if (creature.unrevealed && isBlind(creature, settings))
		creature.decoySave = due === "no" ? "not-due" : "due";
	else creature.decoySave = null;
}
function consumeDecoySave({ creature, events }) {
	creature.decoySave = "not-due";
	events.push({ type: "already-over", visibility: "private" });
}
function createDeathSavesRule({ carriesFailures }) {
	const getCarriedFailures = (creature) => carriesFailures ? creature.carriedFailures : 0;
	const requiresImmediateSave = (knockDownCount, settings) => carriesFailures && knockDownCount >= Number(settings["immediate-save"]);
	function getActualBoxes(creature) {
		const { condition } = creature;
		return "failures" in condition ? { successes: condition.successes, failures: condition.failures } : { successes: 0, failures: getCarriedFailures(creature) };
	}
	const getVisibleBoxes = (creature, settings) => isBlind(creature, settings) ? { successes: 0, failures: getCarriedFailures(creature) } : getActualBoxes(creature);
	function startDying({ creature, events, settings }) {
		const boxes = getActualBoxes(creature);
		const isSaveImmediate = requiresImmediateSave(creature.knockDownCount, settings);
		creature.condition = { kind: "dying", ...boxes, due: isSaveImmediate ? "at-once" : "no" };
		if (boxes.failures) events.push({ type: "starts-with", count: boxes.failures });
		if (isSaveImmediate) events.push({ type: "save-at-once" });
	}
	function applyKnockDown(context, amount) {
		const { creature, events } = context;
		const excessDamage = amount - creature.hp;
		events.push({ type: "knocked-down", amount, from: creature.hp });
		recordKnockDown(context);
		if (isMassiveDamage(creature, excessDamage))
			killCreature(context, "massive", getActualBoxes(creature));
		else startDying(context);
	}
	function applyHitAtZero(context, amount, { isCritical }) {
		const { creature, events } = context;
		const boxes = getActualBoxes(creature);
		if (isMassiveDamage(creature, amount)) {
			events.push({ type: "damaged", amount, from: 0 });
			creature.unrevealed = false;
			return killCreature(context, "massive", boxes);
		}
		const failures = isCritical ? 2 : 1;
		const wasStable = hasCondition(getApparentCreature(creature), "stable");
		events.push({ type: "hit-at-zero", amount, failures });
		applySaveCounts(
			context,
			{ ...boxes, failures: boxes.failures + failures },
			{ keepsSaveDue: true }
		);
		if (wasStable && isApparentlyDying(creature)) events.push({ type: "no-longer-stable" });
	}
	function setBoxes(context, boxes, options) {
		const { creature } = context;
		if (hasCondition(creature, "dead") || isJsonEqual(boxes, getActualBoxes(creature))) return;
		if (hasCondition(creature, "up")) {
			if (carriesFailures)
				creature.carriedFailures = Math.min(boxes.failures, MAX_CARRIED_FAILURES);
			return;
		}
		if (boxes.failures < getCarriedFailures(creature)) creature.carriedFailures = boxes.failures;
		if (hasCondition(creature, "dying")) applySaveCounts(context, boxes, options);
		else if (boxes.failures > getCarriedFailures(creature))
			applySaveCounts(context, { ...boxes, successes: 0 });
	}
	function setCarriedFailures(context, carried) {
		const { creature } = context;
		if (!carriesFailures) throw new RuleViolationError({ reason: "rule-carries-no-failures" });
		const boxes = getActualBoxes(creature);
		const failures = Math.max(0, boxes.failures + carried - creature.carriedFailures);
		creature.carriedFailures = carried;
		if (hasCondition(creature, "dying"))
			applySaveCounts(context, { ...boxes, failures }, { keepsSaveDue: true });
	}
	return {
		markerNames: carriesFailures ? ["failures", "successes", "carried"] : ["failures", "successes"],
		deriveCondition({ creature }) {
			creature.hp = Math.max(creature.hp, 0);
			if (creature.hp > 0) creature.condition = { kind: "up" };
			else if (hasCondition(creature, "up") && creature.maxHp > 0) {
				creature.condition = { kind: "dying", ...getActualBoxes(creature), due: "no" };
			}
		},
		applyDamage(context, amount, options) {
			if (amount === 0) return;
			if (!hasCondition(context.creature, "up")) applyHitAtZero(context, amount, options);
			else if (amount >= context.creature.hp) applyKnockDown(context, amount);
			else context.creature.hp -= amount;
		},
		applyHealing(context, amount) {
			if (hasCondition(context.creature, "up")) context.creature.hp += amount;
			else restoreConsciousness(context, amount);
		},
		applyRecoveryCost({ creature, events }) {
			if (!carriesFailures) return;
			creature.carriedFailures = Math.min(creature.carriedFailures + 1, MAX_CARRIED_FAILURES);
			events.push({ type: "carries", count: creature.carriedFailures });
		},
		stableHoursDieSides: STABLE_HOURS_DIE_SIDES,
		getCounts: (creature) => ({
			...hasCondition(creature, "up") ? {} : getActualBoxes(creature),
			carried: getCarriedFailures(creature)
		}),
		setCount(context, countName, value) {
			if (countName === "saves") throw new RuleViolationError({ reason: "rule-has-no-pool" });
			if (countName === "carried") return setCarriedFailures(context, value);
			if (!hasCondition(context.creature, "dying"))
				throw new RuleViolationError({ reason: "count-needs-dying", countName });
			setBoxes(
				context,
				{ ...getActualBoxes(context.creature), [countName]: value },
				{ keepsSaveDue: true }
			);
		},
		forecastKnockDown: (creature, settings) => ({
			type: "death-saves",
			carriedFailures: getCarriedFailures(creature),
			hasImmediateSave: requiresImmediateSave(creature.knockDownCount + 1, settings)
		}),
		saves: {
			rollType: "death-save",
			countsCriticals: true,
			carriesFailures,
			causesBleeding: false,
			hasLastStand: false,
			canRoll: (creature) => hasCondition(creature, "dying") || !!creature.decoySave,
			isBlind,
			isSuccess,
			applyRoll(context, roll) {
				var _a;
				const isBlindRoll = isBlind(context.creature, context.settings);
				if (isBlindRoll) context.events.push({ type: "rolled-blind", visibility: "player" });
				(_a = context.creature).secret || (_a.secret = isBlindRoll || Boolean(roll.whispered));
				if (context.creature.decoySave) return consumeDecoySave(context);
				const { successes, failures } = getActualBoxes(context.creature);
				const passed = isSuccess(roll);
				context.events.push({
					type: "rolled",
					rollType: "death-save",
					roll,
					dc: getRollDc(roll),
					passed
				});
				if (roll.natural === 20) restoreConsciousness(context, 1);
				else if (passed) applySaveCounts(context, { successes: successes + 1, failures });
				else
					applySaveCounts(context, {
						successes,
						failures: failures + (roll.natural === 1 ? 2 : 1)
					});
			},
			startDyingTurn({ creature, events }) {
				events.push({ type: "save-due" });
				if (creature.decoySave) creature.decoySave = "due";
				else creature.condition = { kind: "dying", ...getActualBoxes(creature), due: "this-turn" };
			},
			applyKnockDownInOutage(context) {
				recordKnockDown(context);
				startDying(context);
			},
			boxesArePool: false,
			getBoxes: getVisibleBoxes,
			wouldRefund: (creature, boxes) => !hasCondition(creature, "dead") && boxes.failures < getCarriedFailures(creature),
			applyBoxes(context, boxes) {
				const { creature, settings } = context;
				const actual = getActualBoxes(creature);
				const visible = getVisibleBoxes(creature, settings);
				const hasNewTick = boxes.successes + boxes.failures > visible.successes + visible.failures;
				if (!creature.decoySave)
					setBoxes(context, rebaseBoxCounts(boxes, visible, actual), { keepsSaveDue: !hasNewTick });
				else if (hasNewTick) consumeDecoySave(context);
			}
		}
	};
}
var standardDeathSavesRule = createDeathSavesRule({ carriesFailures: false });
var additionalDeathSavesRule = createDeathSavesRule({ carriesFailures: true });

// src/rules/shield-block/shield.ts
var NO_GEAR = { shields: [], proficient: true, tools: [] };
var GM_SHIELD_ITEM_ID = "given";
var SHIELD_PRESETS = {
	wood: { dr: 3, hp: 12, tool: "woodcarver's tools" },
	metal: { dr: 5, hp: 20, tool: "smith's tools" },
	other: { dr: 5, hp: 20, tool: "" }
};
var SHIELD_BONUS_PER_PLUS = { dr: 2, hp: 10 };
function createShield(itemId, material, { dr, hp, tool } = {}) {
	const preset = SHIELD_PRESETS[material];
	const maxHp = hp ?? preset.hp;
	return {
		itemId,
		material,
		dr: dr ?? preset.dr,
		hp: maxHp,
		maxHp,
		tool: tool ?? preset.tool
	};
}
function createSheetShield({ itemId, wooden, plus }) {
	const material = wooden ? "wood" : "metal";
	const { dr, hp } = SHIELD_PRESETS[material];
	return createShield(itemId, material, {
		dr: dr + plus * SHIELD_BONUS_PER_PLUS.dr,
		hp: hp + plus * SHIELD_BONUS_PER_PLUS.hp
	});
}
function withMaxHp(shield, maxHp) {
	if (maxHp === shield.maxHp || shield.hp === 0) return { ...shield, maxHp };
	const remainingHp = maxHp - getShieldDamage(shield);
	const hp = Math.max(1, remainingHp);
	const updated = { ...shield, maxHp, hp, excessDamage: hp - remainingHp };
	if (!updated.excessDamage) delete updated.excessDamage;
	return updated;
}
function withStatistics(shield, { material, tool, dr, maxHp }) {
	const updated = { ...withMaxHp(shield, maxHp), material, tool, dr };
	if (tool !== shield.tool) delete updated.repairViolation;
	return updated;
}
function withNamedStatistics(shield, sheetItem) {
	const namedShield = createSheetShield(sheetItem);
	if (!shield.custom) return withStatistics(shield, namedShield);
	if (!shield.isMaterialFromName) return shield;
	return withStatistics(shield, { ...namedShield, dr: shield.dr, maxHp: shield.maxHp });
}
function isDefaultSheetShield(shield) {
	return shield.itemId !== GM_SHIELD_ITEM_ID && !shield.custom && shield.hp === shield.maxHp;
}
function assignShields(creature, shield, owned) {
	const stowedShields = owned.filter(
		(candidate) => candidate !== shield && !isDefaultSheetShield(candidate)
	);
	return { ...creature, shield, stowedShields };
}
function withSheetShield(creature, gear) {
	const currentShield = creature.shield;
	if (creature.isShieldRemoved || currentShield?.itemId === GM_SHIELD_ITEM_ID) return creature;
	const owned = getOwnedShields(creature).flatMap((shield) => {
		const sheetItem = gear.shields.find(({ itemId }) => itemId === shield.itemId);
		return sheetItem ? withNamedStatistics(shield, sheetItem) : [];
	});
	const wielded = gear.shields.filter((sheetItem) => sheetItem.wielded).map(
		(sheetItem) => owned.find(({ itemId }) => itemId === sheetItem.itemId) ?? createSheetShield(sheetItem)
	);
	const destroyedShield = owned.find(({ itemId, hp }) => itemId === currentShield?.itemId && hp === 0) ?? null;
	return assignShields(
		creature,
		wielded.find(({ hp }) => hp > 0) ?? wielded[0] ?? destroyedShield,
		owned
	);
}
function findRenamedShields(creature, previousGear, gear) {
	if (creature.isShieldRemoved || creature.shield?.itemId === GM_SHIELD_ITEM_ID) return [];
	return gear.shields.flatMap((sheetItem) => {
		const { itemId, wooden, plus } = sheetItem;
		const previousItem = previousGear.shields.find((item) => item.itemId === itemId);
		if (!previousItem || previousItem.wooden === wooden && previousItem.plus === plus) return [];
		const shield = getOwnedShields(creature).find((owned) => owned.itemId === itemId);
		return shield?.custom ? [] : shield ?? createSheetShield(sheetItem);
	});
}
function wieldShield(creature, original) {
	const owned = getOwnedShields(creature).map(
		(shield) => shield.itemId === original.itemId ? withStatistics(shield, original) : shield
	);
	return assignShields(
		creature,
		owned.find(({ itemId }) => itemId === original.itemId) ?? original,
		owned
	);
}
function createCustomShield(shield, sheetItem) {
	const { itemId, material, tool } = createSheetShield(sheetItem);
	const isMaterialFromName = shield.material === material && shield.tool === tool;
	return { ...shield, itemId, custom: true, ...isMaterialFromName && { isMaterialFromName } };
}
function equipShield({ creature, events, gear }, shield) {
	const wieldedItems = gear.shields.filter(({ wielded }) => wielded);
	const sheetItem = wieldedItems.find((item) => item.itemId === creature.shield?.itemId) ?? wieldedItems[0];
	const itemId = sheetItem?.itemId;
	creature.shield = sheetItem ? createCustomShield(shield, sheetItem) : shield;
	creature.stowedShields = creature.stowedShields.filter(
		(candidate) => candidate.itemId !== (itemId ?? GM_SHIELD_ITEM_ID)
	);
	creature.isShieldRemoved = false;
	creature.hasShieldProficiency = itemId && !gear.proficient ? true : null;
	events.push({ type: "equipped", shield: creature.shield });
}
function unequipShield({ creature, events }) {
	if (!creature.shield) throw new RuleViolationError({ reason: "no-shield-to-unequip" });
	if (creature.shield.hp === 0) creature.stowedShields.push(creature.shield);
	creature.shield = null;
	creature.isShieldRemoved = true;
	events.push({ type: "equipped", shield: null });
}
function isProficientWithShields(creature, gear) {
	return creature.hasShieldProficiency ?? (creature.shield?.itemId === GM_SHIELD_ITEM_ID || gear.proficient);
}

// src/rules/shield-block/block.ts
function findBlockViolation(creature, gear, { requiresReaction }) {
	if (!creature.shield) return { reason: "not-wielding-shield" };
	if (creature.shield.hp === 0) return { reason: "shield-destroyed" };
	if (!isProficientWithShields(creature, gear)) return { reason: "no-shield-proficiency" };
	if (!canAct(creature)) return { reason: "incapacitated" };
	if (requiresReaction && !creature.hasReaction) return { reason: "no-reaction" };
	return void 0;
}
function applyShieldBlock(context, amount, options) {
	const { creature, events, settings } = context;
	const { shield } = creature;
	const applyResistance = (damage) => options.resist ? Math.floor(damage / 2) : damage;
	const isPossible = shield?.hp !== 0 && canAct(creature);
	if (!shield || !(isPossible || options.forced)) return applyResistance(amount);
	const dr = Math.min(shield.dr, amount);
	const round = settings["odd-point"] === "shield" ? Math.ceil : Math.floor;
	const shieldDamage = Math.min(shield.hp, round((amount - dr) / 2));
	const wielderDamage = amount - dr - shieldDamage;
	shield.hp -= shieldDamage;
	if (options.spendsReaction) creature.hasReaction = false;
	events.push({
		type: "blocked",
		amount,
		dr,
		shield: shieldDamage,
		wielder: wielderDamage,
		taken: applyResistance(wielderDamage)
	});
	if (shieldDamage > 0 && shield.hp === 0) events.push({ type: "shield-destroyed" });
	return applyResistance(wielderDamage);
}

// src/rules/hit-points.ts
var mayOverheal = (creature, settings) => !isHero(creature) || settings.overheal === "on";
function convertHpEditToAction({ hp, maxHp }, typed, { allowsOverheal = false } = {}) {
	const { from, to } = typed;
	const isToMaximum = maxHp > 0 && to === maxHp;
	if (isToMaximum && Math.min(from, hp) > maxHp) return { type: "sync-values", hp: to };
	if (to < from) return { type: "damage", amount: from - to, typed };
	const amount = to - (isToMaximum ? Math.min(from, hp) : from);
	return { type: "heal", amount, typed, ...allowsOverheal && to > maxHp && { isOverheal: true } };
}
function applySurvival(context, amount, survival) {
	const { creature, events, rule } = context;
	const from = creature.hp;
	if (survival === "stay-up") {
		events.push({ type: "stayed-up", amount, from });
		return rule.applyDamage(context, from - 1, { isCritical: false });
	}
	events.push({ type: "knocked-down", amount, from }, { type: "knocked-out" });
	recordKnockDown(context);
	becomeStable(context);
}
var getUnblockedDamage = ({ amount, isHalved }) => isHalved ? Math.floor(amount / 2) : amount;
function doesConditionRejectHpChange(creature, { type }, rule) {
	if (!rule.saves) return false;
	if (type === "heal") return hasCondition(creature, "dead", "spent", "fading");
	return type === "damage" && hasCondition(creature, "dead") && !creature.unrevealed;
}
function applyBlockAndHalving(context, hit) {
	if (!hit.block) return getUnblockedDamage(hit);
	return applyShieldBlock(context, hit.amount, {
		...hit.block,
		resist: hit.block.resist || !!hit.isHalved
	});
}
function applyDamageToSecretlyDead(context, amount) {
	if (isMassiveDamage(context.creature, amount)) revealSecretOutcome(context);
	else if (context.creature.decoySave && amount > 0)
		context.events.push({ type: "already-over", visibility: "gm" });
}
function applyKnockDownDamage(context, amount, hit) {
	const { creature, events, rule } = context;
	if (hit.survival) return applySurvival(context, amount, hit.survival);
	if (creature.drained && rule.saves) {
		events.push({ type: "knocked-down", amount, from: creature.hp });
		return killCreature(context, "drained");
	}
	rule.applyDamage(context, amount, { isCritical: Boolean(hit.critical) });
	if (hit.isLowerBound && rule.saves && !hasCondition(creature, "dead"))
		events.push({ type: "damage-is-lower-bound" });
}
function applyHpDamage(context, amount, hit) {
	const { creature, rule } = context;
	if (rule.saves && hasCondition(creature, "dead")) applyDamageToSecretlyDead(context, amount);
	else if (creature.hp > 0 && amount >= creature.hp) applyKnockDownDamage(context, amount, hit);
	else rule.applyDamage(context, amount, { isCritical: Boolean(hit.critical) });
}
function applyDamage(context, hit) {
	const { creature, events, rule, settings } = context;
	const amount = applyBlockAndHalving(context, hit);
	const absorbed = settings["temp-hp"] === "on" ? Math.min(creature.tempHp, amount) : 0;
	const isRejected = doesConditionRejectHpChange(creature, hit, rule);
	if (hit.amount > 0) creature.rest = null;
	if (hit.hadRested) Object.assign(creature, { carriedFailures: 0, knockDownCount: 0 });
	if (!isRejected || hit.includesTempHp) creature.tempHp -= absorbed;
	if (amount === 0 || isRejected) return;
	const isAbsorptionKnown = hit.includesTempHp && !hit.block && !hasCondition(creature, "spent");
	if (absorbed > 0 && isHero(creature) && !isAbsorptionKnown)
		events.push({ type: "absorbed", amount, absorbed, visibility: "player" });
	applyHpDamage(context, amount - absorbed, hit);
}
function applyHealing(context, action) {
	const { amount, isOverheal } = action;
	const { creature, events, rule, settings } = context;
	if (amount === 0) return;
	if (doesConditionRejectHpChange(creature, action, rule)) {
		if (hasCondition(creature, "dead"))
			events.push({ type: "dead-not-healed", visibility: "private" });
		else events.push({ type: "spent-not-healed" });
		return;
	}
	if (rule.saves && settings.healing === "from-zero") creature.hp = Math.max(creature.hp, 0);
	const { hp, maxHp } = creature;
	const maxHealing = isOverheal || maxHp === 0 ? amount : maxHp - hp;
	if (maxHealing > 0) rule.applyHealing(context, Math.min(amount, maxHealing));
	else if (!mayOverheal(creature, settings))
		events.push({ type: "already-at-maximum", visibility: "private" });
}
function resurrectCreature(context, hp) {
	const { creature } = context;
	if (!hasCondition(creature, "dead")) throw new RuleViolationError({ reason: "not-dead" });
	if (creature.hadLastStand) {
		throw new RuleViolationError({ reason: "resurrection-after-last-stand" });
	}
	const cappedHp = creature.maxHp > 0 ? Math.min(hp, creature.maxHp) : hp;
	restoreConsciousness(context, cappedHp, { isResurrection: true });
}

// src/rules/last-stand/last-stand.ts
var LAST_STAND_DC = 30;
var LAST_STAND_TURN_COUNT = 2;
var MINUTES_AFTER_LAST_STAND = 5;
function beginLastStand({ creature, events }) {
	creature.hp = creature.maxHp || 1;
	creature.tempHp = 0;
	creature.prone = false;
	creature.hadLastStand = true;
	creature.condition = {
		kind: "last-stand",
		seconds: LAST_STAND_TURN_COUNT * TURN_SECONDS,
		hasTurnBegun: false
	};
	events.push({ type: "last-stand" });
}
function beginFading({ creature, events }) {
	if (creature.condition.kind !== "spent") return;
	creature.hp = Math.min(creature.hp, 0);
	creature.condition = { ...creature.condition, kind: "fading" };
	events.push({ type: "fading" });
}
function advanceLastStandTimer(context, seconds) {
	const { creature, events } = context;
	const { condition } = creature;
	if (!("seconds" in condition)) return;
	const remainingSeconds = condition.seconds - seconds;
	if (condition.kind !== "last-stand") {
		if (remainingSeconds <= 0) return killCreature(context, "faded");
		condition.seconds = remainingSeconds;
		beginFading(context);
	} else if (remainingSeconds > 0)
		creature.condition = { ...condition, seconds: remainingSeconds, hasTurnBegun: false };
	else {
		creature.condition = { kind: "spent", seconds: MINUTES_AFTER_LAST_STAND * 60 };
		events.push({ type: "spent" });
		if (creature.hp <= 0) beginFading(context);
		if (remainingSeconds < 0) advanceLastStandTimer(context, -remainingSeconds);
	}
}
function passAway(context) {
	if (!hasCondition(context.creature, "spent", "fading")) {
		throw new RuleViolationError({ reason: "not-spent" });
	}
	killCreature(context, "passed-away");
}
function rollD20ForCreature(creature, rollDie2, modifier, options) {
	return hasCondition(creature, "last-stand") ? rollMaximizedD20(modifier, options) : rollD20(rollDie2, modifier, options);
}

// src/rules/last-stand/downed.ts
var BOX_COUNT = 6;
var STABLE_HOURS_DIE_SIDES2 = 6;
var BLEEDING_DIE_SIDES = 4;
var getRollDc2 = ({ dc = getDcSetting("constitution") }) => dc;
var isSuccess2 = (roll) => getRollTotal(roll) >= getRollDc2(roll);
function getDeathSavesLeft(creature, settings) {
	return Math.max(0, Math.min(BOX_COUNT, Number(settings.saves) - creature.savesLost));
}
function setDeathSavesLeft({ creature, settings }, savesLeft) {
	if (savesLeft !== getDeathSavesLeft(creature, settings))
		creature.savesLost = Number(settings.saves) - savesLeft;
}
var countUntickedBoxes = ({ successes, failures }) => BOX_COUNT - successes - failures;
function loseDeathSave(context) {
	const savesLeft = getDeathSavesLeft(context.creature, context.settings) - 1;
	if (savesLeft < 0) return;
	setDeathSavesLeft(context, savesLeft);
	context.events.push({ type: "save-lost", count: savesLeft });
}
function requestCheck({ creature, events, settings }) {
	creature.condition = { kind: "downed", checkDue: true };
	events.push({ type: "check-due", dc: getDcSetting("constitution", settings) });
}
function startBleeding({ creature, events }) {
	creature.condition = { kind: "dying", ...EMPTY_BOXES, due: "no" };
	events.push({ type: "unconscious", sides: BLEEDING_DIE_SIDES });
}
function failCheck(context, { isLethal }) {
	const { creature, settings } = context;
	if (getDeathSavesLeft(creature, settings) === 0 && !creature.hadLastStand)
		return beginLastStand(context);
	loseDeathSave(context);
	if (isLethal) killCreature(context, "minus-maximum");
	else startBleeding(context);
}
function failCheckWithoutRoll(context) {
	context.events.push({ type: "check-unrolled" });
	failCheck(context, { isLethal: true });
}
function clampHpToNegativeMaximum(creature) {
	if (isAtNegativeMaximum(creature)) creature.hp = -creature.maxHp;
}
var lastStandRule = {
	markerNames: ["downed", "saves", "last-stand", "spent"],
	deriveCondition({ creature }) {
		const { condition } = creature;
		clampHpToNegativeMaximum(creature);
		if (creature.hp > 0) {
			if (condition.kind === "fading") creature.condition = { ...condition, kind: "spent" };
			else if (!hasCondition(creature, "last-stand", "spent")) creature.condition = { kind: "up" };
		} else if (condition.kind === "spent") creature.condition = { ...condition, kind: "fading" };
		else if (hasCondition(creature, "up", "waking") && creature.maxHp > 0) {
			creature.condition = { kind: "downed", checkDue: false };
		}
	},
	applyDamage(context, amount) {
		const { creature, events } = context;
		const from = creature.hp;
		creature.hp -= amount;
		clampHpToNegativeMaximum(creature);
		const isLethal = isAtNegativeMaximum(creature);
		const goesDown = amount > 0 && creature.hp <= 0;
		const wasUp = hasCondition(creature, "up", "waking");
		if (goesDown)
			events.push({ type: from > 0 || wasUp ? "knocked-down" : "damaged", amount, from });
		if (goesDown && wasUp) {
			if (isLethal) failCheckWithoutRoll(context);
			else requestCheck(context);
		} else if (goesDown && isLethal) killCreature(context, "minus-maximum");
		else if (hasCondition(creature, "spent")) beginFading(context);
		else if (goesDown && hasCondition(creature, "stable")) startBleeding(context);
		else if (goesDown && from > 0) events.push({ type: "downed-in-last-stand" });
	},
	applyHealing(context, amount) {
		const { creature, events } = context;
		const from = creature.hp;
		creature.hp += amount;
		if (from > 0 || hasCondition(creature, "up")) return;
		events.push({ type: "healed", amount, from });
		if (creature.hp <= 0) return;
		creature.prone = true;
		const isUnconscious = hasCondition(creature, "dying", "stable");
		if (hasCondition(creature, "downed") || isUnconscious && context.isCombatInactive)
			restoreConsciousness(context, creature.hp);
		else if (isUnconscious) {
			creature.condition = { kind: "waking", hasTurnBegun: false };
			events.push({ type: "waking" });
		}
	},
	applyRecoveryCost(context, { isResurrection: isResurrection2 }) {
		if (isResurrection2) loseDeathSave(context);
	},
	stableHoursDieSides: STABLE_HOURS_DIE_SIDES2,
	getCounts: (creature, settings) => ({ saves: getDeathSavesLeft(creature, settings) }),
	setCount(context, countName, value) {
		if (countName !== "saves")
			throw new RuleViolationError({ reason: "count-not-in-last-stand", countName });
		setDeathSavesLeft(context, value);
	},
	forecastKnockDown(creature, settings) {
		if (getDeathSavesLeft(creature, settings) > 0) return { type: "check", onFailure: "lose-save" };
		return { type: "check", onFailure: creature.hadLastStand ? "unconscious" : "last-stand" };
	},
	saves: {
		rollType: "constitution",
		countsCriticals: false,
		carriesFailures: false,
		causesBleeding: true,
		hasLastStand: true,
		isBlind: () => false,
		canRoll: ({ condition }) => condition.kind === "downed" && condition.checkDue,
		isSuccess: isSuccess2,
		applyRoll(context, roll) {
			const passed = isSuccess2(roll);
			context.events.push({
				type: "rolled",
				rollType: "constitution",
				roll,
				dc: getRollDc2(roll),
				passed
			});
			if (!passed) return failCheck(context, { isLethal: false });
			context.creature.condition = { kind: "downed", checkDue: false };
			context.events.push({ type: "conscious" });
		},
		startDyingTurn(context) {
			const { events } = context;
			const amount = context.rollDie(BLEEDING_DIE_SIDES);
			events.push({ type: "bled", amount, sides: BLEEDING_DIE_SIDES });
			const firstDamageEventIndex = events.length;
			applyDamage(context, { type: "damage", amount });
			const damageEvents = events.splice(firstDamageEventIndex);
			events.push(...damageEvents.filter(({ type }) => type !== "damaged"));
		},
		applyKnockDownInOutage(context, boxes) {
			const { creature, settings } = context;
			if (boxes && countUntickedBoxes(boxes) < getDeathSavesLeft(creature, settings))
				startBleeding(context);
			else requestCheck(context);
		},
		boxesArePool: true,
		getBoxes(creature, settings) {
			const tickedCount = BOX_COUNT - getDeathSavesLeft(creature, settings);
			return { successes: Math.max(0, tickedCount - 3), failures: Math.min(3, tickedCount) };
		},
		wouldRefund: (creature, boxes, settings) => countUntickedBoxes(boxes) > getDeathSavesLeft(creature, settings),
		applyBoxes(context, boxes) {
			const { creature, settings } = context;
			const hasNewTick = countUntickedBoxes(boxes) < getDeathSavesLeft(creature, settings);
			if (hasNewTick && isRollDue(creature)) failCheck(context, { isLethal: false });
			setDeathSavesLeft(context, countUntickedBoxes(boxes));
		}
	}
};

// src/rules/no-saves.ts
function createRuleWithoutSaves({ diesAtZero }) {
	const deriveCondition = ({ creature, stopsAtZero }) => {
		if (diesAtZero || stopsAtZero) creature.hp = Math.max(0, creature.hp);
		if (creature.hp > 0) creature.condition = { kind: "up" };
		else if (diesAtZero && hasCondition(creature, "up"))
			creature.condition = { kind: "dead", ...EMPTY_BOXES };
	};
	return {
		markerNames: [],
		deriveCondition,
		applyDamage(context, amount) {
			const { creature } = context;
			if (amount > 0 && hasCondition(creature, "stable")) creature.condition = { kind: "up" };
			creature.hp -= amount;
			deriveCondition(context);
		},
		applyHealing(context, amount) {
			context.creature.hp += amount;
			deriveCondition(context);
		},
		applyRecoveryCost: noop,
		stableHoursDieSides: 4,
		getCounts: () => ({}),
		setCount(_, countName) {
			throw new RuleViolationError({ reason: "count-needs-death-rule", countName });
		},
		forecastKnockDown: noop,
		saves: null
	};
}
var monsterDeathRule = createRuleWithoutSaves({ diesAtZero: true });
var noDeathRule = createRuleWithoutSaves({ diesAtZero: false });

// src/rules/death-rule-registry.ts
var DEATH_RULES = {
	additional: additionalDeathSavesRule,
	standard: standardDeathSavesRule,
	"last-stand": lastStandRule,
	off: noDeathRule,
	unmanaged: noDeathRule,
	monster: monsterDeathRule
};
var getDeathRule = ({ rule }) => DEATH_RULES[rule];
var canRollSave = (creature) => getDeathRule(creature).saves?.canRoll(creature) ?? false;
var getRollType = (creature) => getDeathRule(creature).saves?.rollType ?? "death-save";
var getActiveDeathRule = (settings) => DEATH_RULES[settings["death-rule"]];
var getExpectedBoxes = (creature, settings) => getDeathRule(creature).saves?.getBoxes(creature, settings);
var hasBlindSaves = (creature, settings) => getDeathRule(creature).saves?.isBlind(creature, settings) ?? false;
var hasRolledBlind = (creature, settings) => creature.secret && hasBlindSaves(creature, settings);

// src/rules/action.ts
var RollType = picklist(["death-save", "constitution"]);
var isRollType = (value) => is(RollType, value);
var TypedChange = object({ from: Integer, to: Integer });
var ShieldBlockOptions = object({
	resist: boolean(),
	spendsReaction: boolean(),
	forced: boolean()
});
var SurvivalKind = picklist(["stay-up", "knock-out"]);
var COUNT_NAMES = ["saves", "carried", "successes", "failures"];
var Action = variant("type", [
	object({
		type: literal("damage"),
		amount: NonNegativeInteger,
		critical: optional(boolean()),
		block: optional(ShieldBlockOptions),
		isHalved: optional(boolean()),
		/** Same attack merged a halved hit with an unhalved one, and `amount` is their net total. */
		isPartlyHalved: optional(boolean()),
		/**
		 * The hit left a bar or sheet at exactly 0, where users and tools clamp HP, so the real damage
		 * may exceed `amount`.
		 */
		isLowerBound: optional(boolean()),
		survival: optional(SurvivalKind),
		/** An unrecorded rest preceded the hit and cleared `carriedFailures`. */
		hadRested: optional(boolean()),
		typed: optional(TypedChange),
		/** A user lowered the temporary HP manually, and `amount` includes that reduction. */
		includesTempHp: optional(boolean())
	}),
	object({
		type: literal("heal"),
		amount: NonNegativeInteger,
		typed: optional(TypedChange),
		/** The healing does not stop at `maxHp`. */
		isOverheal: optional(boolean())
	}),
	object({ type: literal("roll"), rollType: RollType, roll: D20Roll }),
	object({
		type: literal("medicine"),
		roll: D20Roll,
		/** The helper's name, in the form that the card may display. */
		helperName: string(),
		helperId: optional(string())
	}),
	object({ type: literal("resurrect"), hp: NonNegativeInteger }),
	object({ type: literal("time"), seconds: NonNegativeInteger }),
	object({
		type: literal("rest"),
		long: boolean(),
		hitDice: boolean(),
		sources: array(RestSource)
	}),
	object({
		type: literal("start-turn"),
		turnId: NonNegativeInteger,
		/** This turn's death save was rolled before it began. */
		hasSaved: optional(boolean())
	}),
	object({ type: literal("boxes"), boxes: BoxCounts, accepted: boolean() }),
	object({ type: literal("equip"), shield: nullable(Shield) }),
	object({ type: literal("allow"), skill: nullable(picklist(SKILL_NAMES)) }),
	object({
		type: literal("set"),
		field: picklist(["hp", "shield-hp", ...COUNT_NAMES]),
		value: Integer
	}),
	object({
		type: literal("set-proficiency"),
		field: picklist(["proficient", "tools"]),
		value: boolean()
	}),
	object({ type: literal("set-role"), role: CreatureRole }),
	// Values that changed on the sheet or bar and are neither damage nor healing.
	object({
		type: literal("sync-values"),
		hp: optional(Integer),
		maxHp: optional(NonNegativeInteger),
		drained: optional(boolean()),
		tempHp: optional(NonNegativeInteger)
	}),
	// The shared fields that changed on another of the hero's unlinked tokens.
	object({ type: literal("sync-shared"), previous: PackedCreature, current: PackedCreature }),
	// The values of the bar and sheet at start-up, after an outage of the script.
	object({
		type: literal("sync-after-outage"),
		hp: Integer,
		maxHp: NonNegativeInteger,
		tempHp: NonNegativeInteger,
		boxes: optional(BoxCounts)
	}),
	object({
		type: picklist([
			"stabilize",
			"kill",
			"pass-away",
			"end-turn",
			"end-combat",
			"play-out",
			"stand-up",
			"reveal",
			"hit-dice",
			"repair",
			"repair-whole",
			"mute-offers",
			"reset"
		])
	})
]);

// src/rules/creature-fields.ts
var getShieldLosses = (creature) => [
	sum(getOwnedShields(creature).map(getShieldDamage))
];
var getConditionLosses = (creature) => [
	Number(hasCondition(creature, "dead")),
	Number(hasCondition(creature, "spent", "fading", "dead")),
	"failures" in creature.condition ? creature.condition.failures : 0
];
var TOKEN_FIELD = { scope: "token", getLosses: null };
var CHARACTER_FIELD = { scope: "character", getLosses: null };
var FIELD_METADATA = {
	rule: TOKEN_FIELD,
	hp: TOKEN_FIELD,
	maxHp: TOKEN_FIELD,
	drained: TOKEN_FIELD,
	tempHp: TOKEN_FIELD,
	condition: { ...TOKEN_FIELD, getLosses: getConditionLosses },
	prone: TOKEN_FIELD,
	hasReaction: TOKEN_FIELD,
	latestTurn: TOKEN_FIELD,
	rest: TOKEN_FIELD,
	secret: TOKEN_FIELD,
	unrevealed: TOKEN_FIELD,
	decoySave: TOKEN_FIELD,
	allowedSkill: TOKEN_FIELD,
	role: TOKEN_FIELD,
	carriedFailures: { ...CHARACTER_FIELD, getLosses: ({ carriedFailures }) => [carriedFailures] },
	knockDownCount: { ...CHARACTER_FIELD, getLosses: ({ knockDownCount }) => [knockDownCount] },
	savesLost: { ...CHARACTER_FIELD, getLosses: ({ savesLost }) => [savesLost] },
	hadLastStand: { ...CHARACTER_FIELD, getLosses: ({ hadLastStand }) => [Number(hadLastStand)] },
	shield: { ...CHARACTER_FIELD, getLosses: getShieldLosses },
	stowedShields: CHARACTER_FIELD,
	offersMuted: CHARACTER_FIELD,
	isShieldRemoved: CHARACTER_FIELD,
	hasShieldProficiency: CHARACTER_FIELD,
	hasToolProficiency: CHARACTER_FIELD
};
var SHARED_FIELDS = Object.keys(FIELD_METADATA).filter(
	(field) => FIELD_METADATA[field].scope === "character"
);
function hasLossesSince(current, previous) {
	return Object.values(FIELD_METADATA).some(
		({ getLosses }) => getLosses?.(current).some((loss, index) => loss > getLosses(previous)[index])
	);
}
function getSharedFieldChanges(before, after) {
	const changedFields = SHARED_FIELDS.filter((field) => !isJsonEqual(before[field], after[field]));
	if (!changedFields.length) return void 0;
	return Object.fromEntries(changedFields.map((field) => [field, after[field]]));
}
function applySharedFields({ creature }, { previous, current }) {
	const original = { ...creature };
	Object.assign(creature, current);
	for (const field of ["carriedFailures", "knockDownCount", "savesLost"]) {
		const increase = (current[field] ?? 0) - (previous[field] ?? 0);
		const limit = field === "carriedFailures" ? MAX_CARRIED_FAILURES : Infinity;
		if (increase > 0) creature[field] = Math.min(original[field] + increase, limit);
	}
	if (!current.shield || original.shield?.itemId !== current.shield.itemId) return;
	const addedDamage = previous.shield ? getShieldDamage(current.shield) - getShieldDamage(previous.shield) : 0;
	const { maxHp, excessDamage = 0 } = current.shield;
	const hp = Math.min(maxHp, maxHp + excessDamage - getShieldDamage(original.shield) - addedDamage);
	if (addedDamage > 0) creature.shield = { ...current.shield, hp: Math.max(0, hp) };
}

// src/rules/death-rule.ts
var MEDICINE_DC = 10;

// src/rules/due-rolls.ts
var NON_OVERTAKING_ACTION_TYPES = [
	"roll",
	"boxes",
	"play-out",
	"reset",
	"sync-after-outage"
];
function replacesDueSave(before, action) {
	if (action.type !== "start-turn" || action.hasSaved) return false;
	return isRollDue(before) && getRollType(before) === "death-save" && action.turnId > (before.latestTurn?.id ?? 0);
}
function isRollOvertaken(before, action, after) {
	if (!isRollDue(before) || NON_OVERTAKING_ACTION_TYPES.includes(action.type)) return false;
	return !isRollDue(after) || replacesDueSave(before, action);
}
function limitTickToOneRoll({ creature, rule, settings }, boxes) {
	const { saves } = rule;
	if (!saves?.boxesArePool || !isRollDue(creature)) return boxes;
	const countTicks2 = ({ successes, failures }) => successes + failures;
	if (countTicks2(boxes) <= countTicks2(saves.getBoxes(creature, settings))) return boxes;
	return saves.getBoxes({ ...creature, savesLost: creature.savesLost + 1 }, settings);
}

// src/rules/shield-block/repair.ts
function setShieldHp({ creature }, hp) {
	const { shield } = creature;
	if (!shield) throw new RuleViolationError({ reason: "no-shield-to-set" });
	if (hp > shield.maxHp)
		throw new RuleViolationError({ reason: "shield-hp-above-maximum", maxHp: shield.maxHp });
	shield.hp = hp;
	delete shield.excessDamage;
}
var getRestRepairHp = (proficiencyBonus) => 2 * proficiencyBonus;
function repairShield({ events, getProficiencyBonus }, shield, maxAmount = getRestRepairHp(getProficiencyBonus())) {
	const amount = Math.min(maxAmount, shield.maxHp - shield.hp);
	shield.hp += amount;
	if (shield.hp === shield.maxHp) delete shield.excessDamage;
	delete shield.repairViolation;
	events.push({ type: "repaired", amount });
}
function findShieldRepairViolation({ creature, gear }, shield) {
	if (shield.hp === 0) return "destroyed";
	if (!isProficientWithShields(creature, gear)) return "no-shield-proficiency";
	const toolStem = normalizeName(shield.tool).replace(/s?(tools?|supplies|kit)$/, "");
	const hasToolOnSheet = toolStem !== "" && gear.tools.some((tool) => normalizeName(tool).includes(toolStem));
	if (creature.hasToolProficiency ?? hasToolOnSheet) return void 0;
	return "no-tool-proficiency";
}
function getDamagedShields({ creature, settings }) {
	if (settings["shield-block"] === "off") return [];
	const stowed = creature.stowedShields.filter(({ hp }) => hp > 0);
	const shields = creature.shield ? [creature.shield, ...stowed] : stowed;
	return shields.filter(({ hp, maxHp }) => hp < maxHp);
}
var hasRepairableShield = (context) => getDamagedShields(context).some((shield) => !findShieldRepairViolation(context, shield));
function repairShieldsInRest(context, { onSheet }) {
	for (const shield of getDamagedShields(context)) {
		const violation = findShieldRepairViolation(context, shield);
		if (!violation) repairShield(context, shield);
		else if (!onSheet || violation !== shield.repairViolation) {
			shield.repairViolation = violation;
			context.events.push({ type: "not-repaired", violation, tool: shield.tool });
		}
	}
}
function repairShieldByGm(context, extent) {
	const { shield } = context.creature;
	if (!shield) throw new RuleViolationError({ reason: "no-shield-to-repair" });
	if (shield.hp === 0 && extent !== "full")
		throw new RuleViolationError({ reason: "rest-repair-of-destroyed-shield" });
	if (shield.hp === shield.maxHp) throw new RuleViolationError({ reason: "shield-undamaged" });
	repairShield(context, shield, extent === "full" ? shield.maxHp : void 0);
}

// src/rules/sync-values.ts
function deriveConditionOrDie(context) {
	const { creature, rule } = context;
	rule.deriveCondition(context);
	if (rule.saves && isAtNegativeMaximum(creature) && !hasCondition(creature, "dead"))
		killCreature(context, "minus-maximum");
}
function canHpAffectCondition(oldHp, newHp) {
	return newHp !== void 0 && Math.min(oldHp, newHp) <= 0 && (newHp !== 0 || oldHp !== 0);
}
function applyHpValuesWithoutDamage(context, action) {
	const { hp, maxHp, drained = false, tempHp } = action;
	const { creature, rule } = context;
	const isMaximumLowered = maxHp !== void 0 && maxHp < creature.maxHp;
	const mayChangeCondition = canHpAffectCondition(creature.hp, hp);
	creature.hp = hp ?? creature.hp;
	creature.maxHp = maxHp ?? creature.maxHp;
	creature.tempHp = tempHp ?? creature.tempHp;
	if (maxHp !== void 0) creature.drained = drained;
	if (drained && creature.hp <= 0 && rule.saves && !hasCondition(creature, "dead"))
		killCreature(context, "drained");
	else if (isMaximumLowered && isAtNegativeMaximum(creature)) deriveConditionOrDie(context);
	else if (mayChangeCondition) rule.deriveCondition(context);
}
function applyBoxEdit(context, boxes, { accepted }) {
	const { creature, events, rule, settings } = context;
	if (!accepted && rule.saves?.wouldRefund(creature, boxes, settings)) {
		events.push({ type: "boxes-reverted", boxes, visibility: "gm" });
		return;
	}
	const before = cloneJson(creature);
	const firstEventIndex = events.length;
	rule.saves?.applyBoxes(context, boxes);
	if (!isJsonEqual(before, creature))
		events.splice(firstEventIndex, 0, { type: "boxes-synced", boxes, visibility: "private" });
	if (hasCondition(getApparentCreature(before), "stable") && isApparentlyDying(creature))
		events.push({ type: "dying-again" });
}
function syncHpAfterOutage(context, hp, boxes) {
	const { creature, rule } = context;
	const wasUp = hasCondition(creature, "up", "waking");
	const wasDown = hasCondition(creature, "dying", "stable", "downed", "dead");
	const staysAboveZero = Math.min(creature.hp, hp) > 0;
	creature.hp = hp;
	if (staysAboveZero) return;
	if (wasUp && hp <= 0) rule.saves?.applyKnockDownInOutage(context, boxes);
	else if (wasDown && hp > 0) {
		restoreConsciousness(context, hp, { isResurrection: hasCondition(creature, "dead") });
		creature.prone = false;
	}
	rule.deriveCondition(context);
}
function syncAfterOutage(baseContext, { hp, maxHp, tempHp, boxes }) {
	const context = { ...baseContext, rollDie: rollHighestFace };
	const { creature, events, rule, settings } = context;
	const wasDown = creature.hp <= 0;
	const isRefund = boxes && rule.saves?.wouldRefund(creature, boxes, settings);
	if (hp !== creature.hp) events.push({ type: "hp-synced", from: creature.hp, to: hp });
	if (tempHp !== creature.tempHp)
		events.push({ type: "temp-hp-synced", from: creature.tempHp, to: tempHp });
	creature.tempHp = tempHp;
	creature.maxHp = maxHp;
	creature.drained && (creature.drained = maxHp === 0);
	if (hp !== creature.hp) syncHpAfterOutage(context, hp, boxes);
	const areBoxesStale = wasDown && hp > 0 && !rule.saves?.boxesArePool;
	if (boxes && (isRefund || !areBoxesStale)) applyBoxEdit(context, boxes, { accepted: !isRefund });
	for (const event of events) event.visibility = "gm";
}

// src/rules/time/play-out.ts
var MAX_PLAY_OUT_TURNS = 600;
function autoRollDueSave(context) {
	const { saves } = context.rule;
	if (saves && isRollDue(context.creature))
		saves.applyRoll(context, context.rollSave(saves.rollType, context.rollDie));
}
var canBePlayedOut = (creature) => hasCondition(creature, "dying") || isRollDue(creature);
function playOutDyingTurns(context) {
	const { creature, events, rule } = context;
	if (!canBePlayedOut(creature)) throw new RuleViolationError({ reason: "not-dying" });
	autoRollDueSave(context);
	for (let turnCount = 0; hasCondition(creature, "dying") && turnCount < MAX_PLAY_OUT_TURNS; turnCount++) {
		rule.saves?.startDyingTurn(context);
		autoRollDueSave(context);
	}
	const bleedingAmounts = events.flatMap((event) => event.type === "bled" ? event.amount : []);
	context.events = events.filter(
		({ type }) => !["bled", "absorbed", "save-due", "rolled-blind"].includes(type)
	);
	if (bleedingAmounts.length)
		context.events.unshift({
			type: "bled-out",
			amount: sum(bleedingAmounts),
			turns: bleedingAmounts.length
		});
}

// src/rules/time/time.ts
function finishWaking({ creature, events }) {
	if (!hasCondition(creature, "waking")) return;
	creature.condition = { kind: "up" };
	events.push({ type: "awake" });
}
function advanceTimers(context, seconds) {
	const { condition } = context.creature;
	if (condition.kind === "waking") finishWaking(context);
	else if (condition.kind !== "stable") advanceLastStandTimer(context, seconds);
	else if (condition.seconds > seconds) condition.seconds -= seconds;
	else restoreConsciousness(context, 1);
}
function startTurn(context, { turnId, hasSaved }) {
	const { creature, events, rule } = context;
	endTurn(context);
	const { condition } = creature;
	creature.hasReaction = true;
	creature.latestTurn = { id: turnId, open: true };
	if (hasSaved && !rule.saves?.causesBleeding) return;
	if (condition.kind === "dying" || creature.decoySave) rule.saves?.startDyingTurn(context);
	else if (condition.kind === "spent") beginFading(context);
	else if (isRollDue(creature)) events.push({ type: "check-reminder" });
	else if (condition.kind === "downed" && !condition.isReminded) {
		condition.isReminded = true;
		events.push({ type: "downed-turn", visibility: "player" });
	} else if ("hasTurnBegun" in condition) {
		condition.hasTurnBegun = true;
		const count = getLastStandTurnsLeft(creature);
		events.push(count ? { type: "last-stand-turn", count } : { type: "waking-turn" });
	}
}
function endTurn(context) {
	const { condition, latestTurn } = context.creature;
	if (!latestTurn?.open) return;
	latestTurn.open = false;
	context.creature.rest = null;
	const beganDuringTurn = "hasTurnBegun" in condition ? !condition.hasTurnBegun : condition.kind === "spent";
	if (!beganDuringTurn) advanceTimers(context, TURN_SECONDS);
}
function leaveCombat(context) {
	context.creature.hasReaction = true;
	context.creature.rest = null;
	finishWaking(context);
}
function passTime(context, seconds) {
	const { creature, events } = context;
	creature.rest = null;
	creature.hasReaction = true;
	if (hasCondition(creature, "dying")) events.push({ type: "still-dying" });
	else if (isRollDue(creature)) events.push({ type: "check-still-due" });
	else {
		if ("seconds" in creature.condition) events.push({ type: "time-passed", seconds });
		advanceTimers(context, seconds);
	}
}

// src/rules/time/rests.ts
function clearKnockDownPenalty({ creature, events }) {
	if (hasKnockDownPenalty(creature))
		events.push({ type: "cleared", count: creature.carriedFailures });
	creature.carriedFailures = 0;
	creature.knockDownCount = 0;
}
function canBenefitFromRest(creature, { long }) {
	if (hasCondition(creature, "stable")) return long;
	return hasCondition(creature, "up", "waking", "downed") && !isRollDue(creature);
}
function getPreviousRestSources({ rest }, { long, sources }) {
	const previousSources = rest?.long === long ? rest.sources : [];
	const isNewRest = sources.some(
		(source) => source !== "sheet" && previousSources.includes(source)
	);
	return isNewRest ? [] : previousSources;
}
function recoverInLongRest({ creature, events }, { clearsTempHp }) {
	if (hasCondition(creature, "stable", "downed")) events.push({ type: "recovered" });
	creature.condition = { kind: "up" };
	creature.hp = creature.maxHp || Math.max(creature.hp, 1);
	creature.prone = false;
	if (clearsTempHp) creature.tempHp = 0;
}
function applyRestBenefits(context, action) {
	const { creature, events } = context;
	const { long, hitDice, sources } = action;
	const onSheet = sources.includes("sheet");
	const previousSources = getPreviousRestSources(creature, action);
	finishWaking(context);
	if (creature.latestTurn) creature.latestTurn.open = false;
	const clearsTempHp = !onSheet && previousSources.every((source) => source === "sheet");
	if (long) recoverInLongRest(context, { clearsTempHp });
	else if (hasCondition(creature, "downed") && onSheet) events.push({ type: "still-downed" });
	else if (hasCondition(creature, "downed")) restoreConsciousness(context, 1);
	if (long || hitDice) clearKnockDownPenalty(context);
	else if (hasKnockDownPenalty(creature)) events.push({ type: "needs-hit-dice" });
	if (!previousSources.length) repairShieldsInRest(context, { onSheet });
	else if (!onSheet && hasRepairableShield(context)) events.push({ type: "already-repaired" });
	creature.rest = { long, sources: [...new Set([...previousSources, ...sources])] };
	creature.hasReaction = true;
}
function applyRest(context, action) {
	const { creature, events } = context;
	const { long, sources } = action;
	const onSheet = sources.includes("sheet");
	if (!canBenefitFromRest(creature, { long })) {
		if (onSheet) return;
		if (hasCondition(creature, "dead")) events.push({ type: "dead-cannot-rest" });
		if (hasCondition(creature, "stable")) events.push({ type: "no-benefits" });
		return passTime(context, (long ? 8 : 1) * HOUR_SECONDS);
	}
	const firstEventIndex = events.length;
	const { hp, prone } = creature;
	applyRestBenefits(context, action);
	const shouldReport = !onSheet || events.length > firstEventIndex || creature.prone !== prone || creature.hp !== hp;
	if (shouldReport) events.splice(firstEventIndex, 0, { type: "rested", long, onSheet });
}
function hasRestEffect(before, after) {
	const getRestorableValues = (creature) => [
		creature.hp,
		creature.tempHp,
		creature.condition,
		creature.prone,
		creature.carriedFailures,
		creature.knockDownCount,
		sum(getOwnedShields(creature).map(getShieldDamage))
	];
	return !isJsonEqual(getRestorableValues(before), getRestorableValues(after));
}
function spendHitDice(context) {
	if (!isAwaitingHitDice(context.creature)) {
		throw new RuleViolationError({ reason: "no-hit-dice-to-spend" });
	}
	clearKnockDownPenalty(context);
}

// src/rules/reducer.ts
var REVEALING_ACTION_TYPES = [
	"heal",
	"medicine",
	"stabilize",
	"resurrect",
	"kill",
	"end-combat",
	"time",
	"rest"
];
var ROLL_TRIGGER_ACTION_TYPES = [
	"damage",
	"heal",
	"medicine",
	"stabilize",
	"start-turn"
];
function createActionContext(creature, environment) {
	return {
		...environment,
		creature: cloneJson(creature),
		rule: getDeathRule(creature),
		events: []
	};
}
function mayBeNoOp({ hp, tempHp }, action) {
	const affectsOnlyTempHp = action.type === "damage" && action.isLowerBound && hp <= 0 && action.amount <= tempHp;
	return affectsOnlyTempHp || "amount" in action && action.amount === 0;
}
function makeOutstandingRoll(context) {
	const mayRoll = context.settings.rolls === "auto" || context.hasStoredRoll;
	if (mayRoll && isRollDueAtOnce(context.creature)) autoRollDueSave(context);
}
function clearLapsedFields(creature, { type }) {
	if (type === "rest" || type === "time") creature.allowedSkill = null;
	if (hasCondition(creature, "dead") && !creature.unrevealed) creature.prone = false;
}
function applyAction(creature, action, environment) {
	const { type } = action;
	if (type === "start-turn" && action.turnId <= (creature.latestTurn?.id ?? 0)) {
		return { creature, events: [] };
	}
	const context = createActionContext(creature, environment);
	const isNoOp = mayBeNoOp(creature, action);
	const isRollTrigger = ROLL_TRIGGER_ACTION_TYPES.includes(type) && !isNoOp;
	if (isRollTrigger) makeOutstandingRoll(context);
	const beforeAction = context.events.length ? cloneJson(context.creature) : creature;
	if (REVEALING_ACTION_TYPES.includes(type) && !isNoOp) revealSecretOutcome(context);
	ACTION_HANDLERS[type](context, action);
	if (isRollOvertaken(beforeAction, action, context.creature))
		context.events.push({ type: "roll-overtaken", rollType: getRollType(creature) });
	if (isRollTrigger && environment.settings.rolls === "auto") autoRollDueSave(context);
	clearLapsedFields(context.creature, action);
	restrictEventVisibility(context, creature);
	return { creature: context.creature, events: context.events };
}
function switchDeathRule(rule, creature, environment) {
	if (creature.rule === rule) return creature;
	const staysDead = hasCondition(creature, "dead") && isHero(creature);
	const condition = staysDead ? creature.condition : DEFAULT_CREATURE.condition;
	const context = createActionContext(
		{ ...creature, rule, condition, secret: false, unrevealed: false, decoySave: null },
		environment
	);
	context.rule.deriveCondition(context);
	return context.creature;
}
function findStabilizeViolation(creature) {
	if (hasCondition(creature, "dying") || isRollDue(creature) || creature.unrevealed)
		return void 0;
	return hasCondition(creature, "stable") ? { reason: "already-stable" } : { reason: "not-dying" };
}
function stabilizeCreature(context, medicine) {
	const { creature, events } = context;
	if (events.length && !hasCondition(creature, "dying")) return;
	const violation = findStabilizeViolation(creature);
	if (violation) throw new RuleViolationError(violation);
	if (medicine) {
		const { roll, helperName } = medicine;
		const passed = getRollTotal(roll) >= MEDICINE_DC;
		events.push({ type: "medicine", helperName, roll, dc: MEDICINE_DC, passed });
		if (!passed) return;
	}
	becomeStable(context);
}
function setValue(context, { field, value }) {
	const { creature, events, rule } = context;
	events.push({ type: "set", field, value: String(value) });
	if (field === "shield-hp") setShieldHp(context, value);
	else if (field !== "hp") rule.setCount(context, field, value);
	else {
		if (value > 0 && hasCondition(creature, "dead")) events.push({ type: "raised" });
		creature.hp = value;
		deriveConditionOrDie(context);
	}
}
var ACTION_HANDLERS = {
	damage: applyDamage,
	heal: applyHealing,
	roll(context, { rollType, roll }) {
		const { saves } = context.rule;
		if (saves?.rollType !== rollType || !saves.canRoll(context.creature)) {
			throw new RuleViolationError({ reason: "no-such-roll" });
		}
		saves.applyRoll(context, roll);
	},
	medicine: stabilizeCreature,
	stabilize: (context) => stabilizeCreature(context),
	kill(context) {
		if (!hasCondition(context.creature, "dead")) killCreature(context, "killed");
		else if (!context.events.length) throw new RuleViolationError({ reason: "already-dead" });
	},
	"pass-away": passAway,
	resurrect: (context, { hp }) => resurrectCreature(context, hp),
	reveal(context) {
		if (!context.creature.unrevealed) throw new RuleViolationError({ reason: "nothing-to-reveal" });
		revealSecretOutcome(context);
	},
	"start-turn": startTurn,
	"end-turn": endTurn,
	"end-combat": leaveCombat,
	"play-out": playOutDyingTurns,
	time: (context, { seconds }) => passTime(context, seconds),
	rest: applyRest,
	"hit-dice": spendHitDice,
	boxes: (context, { boxes, accepted }) => applyBoxEdit(context, limitTickToOneRoll(context, boxes), { accepted }),
	equip: (context, { shield }) => shield ? equipShield(context, shield) : unequipShield(context),
	repair: (context) => repairShieldByGm(context, "one-rest"),
	"repair-whole": (context) => repairShieldByGm(context, "full"),
	"mute-offers"({ creature, events }) {
		creature.offersMuted = !creature.offersMuted;
		events.push({ type: creature.offersMuted ? "muted" : "unmuted", visibility: "private" });
	},
	set: setValue,
	"set-proficiency"({ creature, events }, { field, value }) {
		creature[field === "tools" ? "hasToolProficiency" : "hasShieldProficiency"] = value;
		events.push({ type: "set", field, value: value ? "yes" : "no" });
	},
	"set-role"({ creature, events }, { role }) {
		creature.role = role;
		events.push({ type: "set", field: "role", value: role });
	},
	allow({ creature, events }, { skill }) {
		creature.allowedSkill = skill;
		if (skill) events.push({ type: "allowed", skill });
	},
	"stand-up"({ creature }) {
		creature.prone = false;
	},
	"sync-values": applyHpValuesWithoutDamage,
	"sync-after-outage": syncAfterOutage,
	"sync-shared": applySharedFields,
	reset(context) {
		const { hp, maxHp, tempHp } = context.creature;
		context.creature = { ...DEFAULT_CREATURE, hp, maxHp, tempHp };
		context.events.push({ type: "reset" });
	}
};

// src/rules/rule-event.ts
var hasEvent = (events, ...types) => events.some(({ type }) => types.includes(type));

// src/rules/history/history.ts
var MAX_UNDO_GROUPS = 15;
var MAX_IMPLICIT_ENTRIES = 20;
var HistoryEntry = object({
	id: NonNegativeInteger,
	/** The tracker's `epochId` when the action was applied. */
	epochId: NonNegativeInteger,
	before: PackedCreature,
	action: Action,
	/** Sides and face of each die that the rules rolled. */
	dice: array(tuple([NonNegativeInteger, NonNegativeInteger])),
	/** The saves and checks that the script rolled for the creature. */
	rolls: optional(array(D20Roll)),
	/**
	 * The entry has no Undo of its own and joins the preceding undo group, as an eventless turn does.
	 */
	isImplicit: optional(boolean()),
	/** Damage or healing that the rules rejected, as on a dead creature. */
	isRejected: optional(boolean()),
	/**
	 * An amendment made the entry inapplicable, as for a save by a hero who now stays up. A later
	 * amendment may apply it again.
	 */
	isSkipped: optional(boolean()),
	/**
	 * The creature had no row in an active combat, so a block spent no reaction and a save belonged
	 * to no turn.
	 */
	isOutOfCombat: optional(boolean()),
	/** No combat was active for anyone, so healing woke an unconscious hero at once. */
	isCombatInactive: optional(boolean())
});
var UndoGroup = object({
	id: NonNegativeInteger,
	entries: pipe(array(HistoryEntry), minLength(1)),
	/** Set for an amendment, whose `entries` supersede all earlier ones from `entries[0].id` on. */
	amendment: optional(object({ id: string(), before: PackedCreature }))
});
var BACKGROUND_ACTION_TYPES = [
	"start-turn",
	"end-turn",
	"end-combat",
	"time",
	"allow",
	"stand-up",
	"sync-values",
	"sync-after-outage",
	"sync-shared"
];
function isBackgroundAction(action) {
	if (action.type === "rest") return action.sources.includes("sheet");
	return BACKGROUND_ACTION_TYPES.includes(action.type);
}
function getAllEntries(history) {
	let entries = [];
	for (const group of history) {
		const firstId = group.entries[0].id;
		entries = [...entries.filter(({ id }) => id < firstId), ...group.entries];
	}
	return entries;
}
var getEffectiveEntries = (history) => getAllEntries(history).filter(({ isSkipped }) => !isSkipped);
var getLatestUndoGroupId = (history) => getLast(history)?.id ?? 0;
function applyEntry(creature, pendingEntry, environment) {
	const unusedDice = [...pendingEntry.dice];
	const recordedDice = [...pendingEntry.dice];
	const rollDie2 = (sides) => {
		const index = unusedDice.findIndex(([storedSides]) => storedSides === sides);
		if (index >= 0) {
			const [, storedFace] = unusedDice.splice(index, 1)[0];
			return storedFace;
		}
		const face = environment.rollDie(sides);
		recordedDice.push([sides, face]);
		return face;
	};
	const rolls = [];
	const rollSave2 = (rollType) => {
		rolls.push(pendingEntry.rolls?.[rolls.length] ?? environment.rollSave(rollType, rollDie2));
		return getLast(rolls);
	};
	const { id, epochId, action, isOutOfCombat, isCombatInactive } = pendingEntry;
	const result = applyAction(creature, action, {
		...environment,
		rollDie: rollDie2,
		rollSave: rollSave2,
		hasStoredRoll: !!pendingEntry.rolls?.length,
		isCombatInactive
	});
	const entry = {
		id,
		epochId,
		before: packCreature(creature),
		action,
		dice: recordedDice
	};
	if (rolls.length) entry.rolls = rolls;
	if (isOutOfCombat) entry.isOutOfCombat = true;
	if (isCombatInactive) entry.isCombatInactive = true;
	const wasAccepted = pendingEntry.before && !pendingEntry.isRejected;
	const isRejected = doesConditionRejectHpChange(creature, action, getDeathRule(creature)) || hasEvent(result.events, "dead-not-healed");
	if (isRejected && !wasAccepted) entry.isRejected = true;
	return { ...result, entry };
}
var isTurnEntry = ({ action }) => action.type.endsWith("-turn");
function getImplicitEntriesOfKind(entries, reference) {
	return entries.filter(
		(entry) => entry.isImplicit && isTurnEntry(entry) === isTurnEntry(reference)
	);
}
function appendImplicitEntry(history, entry) {
	const latestGroup = getLast(history);
	if (!latestGroup) return history;
	const implicitEntries = getImplicitEntriesOfKind(latestGroup.entries, entry);
	const evictedEntry = implicitEntries.length >= MAX_IMPLICIT_ENTRIES ? implicitEntries[0] : void 0;
	const entries = [
		...latestGroup.entries.filter((existingEntry) => existingEntry !== evictedEntry),
		{ ...entry, isImplicit: true }
	];
	return [...history.slice(0, -1), { ...latestGroup, entries }];
}
var ALWAYS_RECORDED_ACTION_TYPES = ["time", "start-turn", "end-combat"];
function appendToGroup(history, groupId, entry) {
	const group = history.find(({ id }) => id === groupId);
	const entries = [...group?.entries ?? [], entry];
	const otherGroups = history.filter(({ id }) => id !== groupId);
	return [...otherGroups, { ...group, id: groupId, entries }].slice(-MAX_UNDO_GROUPS);
}
function recordEntry(record2, pendingEntry, groupId, environment) {
	const { creature, events, entry } = applyEntry(record2.creature, pendingEntry, environment);
	const { action } = pendingEntry;
	const dependsOnDueRoll = isRollDue(creature) && hasEvent(events, "still-dying", "check-still-due");
	const isNoOp = isJsonEqual(creature, record2.creature) && !dependsOnDueRoll && !hasEvent(events, "medicine", "already-over");
	let { history } = record2;
	if (isNoOp) {
		if ("amount" in action || ALWAYS_RECORDED_ACTION_TYPES.includes(action.type))
			history = appendImplicitEntry(history, entry);
	} else if (isBackgroundAction(action) && !events.length) {
		history = appendImplicitEntry(history, entry);
	} else {
		history = appendToGroup(history, groupId, entry);
	}
	return { creature, events, history };
}
var withMaximizedDice = (environment) => ({
	...environment,
	rollDie: rollHighestFace
});
function undoLatestGroup(record2, environment) {
	const latestGroup = getLast(record2.history);
	if (!latestGroup) throw new RuleViolationError({ reason: "nothing-to-undo" });
	let creature = unpackCreature(latestGroup.amendment?.before ?? latestGroup.entries[0].before);
	let history = record2.history.slice(0, -1);
	const backgroundEntries = latestGroup.entries.filter(
		({ isImplicit, action }) => isImplicit && isBackgroundAction(action)
	);
	for (const pendingEntry of backgroundEntries) {
		const reapplied = applyEntry(creature, pendingEntry, withMaximizedDice(environment));
		if (reapplied.events.length) continue;
		creature = reapplied.creature;
		history = appendImplicitEntry(history, reapplied.entry);
	}
	return { creature, history };
}
function recordSharedFields({ creature, history }, current, id) {
	const previous = getSharedFieldChanges({ ...creature, ...current }, creature) ?? {};
	const entry = {
		id,
		epochId: 0,
		before: packCreature(creature),
		action: { type: "sync-shared", previous, current },
		dice: []
	};
	return { creature: { ...creature, ...current }, history: appendImplicitEntry(history, entry) };
}
var getUndoneAction = ({ entries, amendment }) => ({
	action: entries[0].action,
	amendmentId: amendment?.id
});

// src/rules/history/history-window.ts
var isHitEntry = (entry) => entry.action.type === "damage";
var isDamageOrHealing = ({ action }) => "amount" in action;
var isRollOrTick = ({ type }) => type === "roll" || type === "boxes";
var isDeathSaveEntry = ({ action }) => action.type === "roll" && action.rollType === "death-save";
var getTypedHp = ({ action }) => "typed" in action ? action.typed?.to : void 0;
var WINDOW_BOUNDARY_ACTION_TYPES = ["rest", "time", "reset", "sync-after-outage"];
var isWindowBoundary = ({ action, before }) => WINDOW_BOUNDARY_ACTION_TYPES.includes(action.type) && !(action.type === "rest" && isRollDue(unpackCreature(before)));
function getMinReplayableId({ entries }) {
	if (entries.length < MAX_IMPLICIT_ENTRIES) return 0;
	const oldestRetained = entries.find(
		(entry) => entry.isImplicit && getImplicitEntriesOfKind(entries, entry).length >= MAX_IMPLICIT_ENTRIES
	);
	return oldestRetained?.id ?? 0;
}
var hasDeathSave = (entry) => isDeathSaveEntry(entry) || !!entry.rolls && getRollType(unpackCreature(entry.before)) === "death-save";
var HistoryWindow = class _HistoryWindow {
	constructor(record2, currentEpochId, { isUnbounded = false } = {}) {
		this.record = record2;
		this.currentEpochId = currentEpochId;
		const entries = getEffectiveEntries(record2.history);
		const boundary = isUnbounded ? void 0 : getLast(entries.filter(isWindowBoundary));
		const minId = Math.max(...record2.history.map(getMinReplayableId), boundary?.id ?? 0);
		this.entries = entries.filter(({ id }) => id >= minId && id !== boundary?.id);
	}
	/** A window on the same record that ignores `WINDOW_BOUNDARY_ACTION_TYPES`. */
	get unbounded() {
		return new _HistoryWindow(this.record, this.currentEpochId, { isUnbounded: true });
	}
	get hits() {
		return this.entries.filter(isHitEntry).filter(({ isRejected }) => !isRejected);
	}
	get knockDownHits() {
		return this.hits.filter((hit) => this.isKnockDown(hit));
	}
	getEntriesAfter({ id }) {
		return this.entries.filter((entry) => entry.id > id);
	}
	/** The entries that a replay applies after the one with `id`, including skipped entries. */
	getPendingEntriesAfter({ id }) {
		return getAllEntries(this.record.history).filter((entry) => entry.id > id);
	}
	/** The entries before `entry`, back to the last end of a combat. */
	getEntriesSinceCombatEnd({ id }) {
		const earlierEntries = this.entries.filter((entry) => entry.id < id);
		const actionTypes = earlierEntries.map(({ action }) => action.type);
		return earlierEntries.slice(actionTypes.lastIndexOf("end-combat") + 1);
	}
	getHealingAfter(entry) {
		return sum(
			this.getEntriesAfter(entry).map(
				({ action, isRejected }) => action.type === "heal" && !isRejected ? action.amount : 0
			)
		);
	}
	getCreatureAfter(entry) {
		const [next] = this.getEntriesAfter(entry);
		return next ? unpackCreature(next.before) : this.record.creature;
	}
	/** Whether `hit` took the creature to 0 HP or less, even if a Last Stand then refilled its HP. */
	isKnockDown(hit) {
		const before = unpackCreature(hit.before);
		const after = this.getCreatureAfter(hit);
		const beganLastStand = hasCondition(after, "last-stand") && !hasCondition(before, "last-stand");
		return before.hp > 0 && (after.hp <= 0 || beganLastStand || !!hit.rolls?.length);
	}
	/** Why a player now needs the GM's approval to amend `entry`, if they do. */
	findExpiryReason(entry) {
		const laterEntries = this.getEntriesAfter(entry);
		const hasActionType = (entries, type) => entries.some(({ action }) => action.type === type);
		const turnStart = laterEntries.find(({ action }) => action.type === "start-turn");
		if (hasActionType(laterEntries, "resurrect")) return "resurrected-since";
		if (laterEntries.some(hasDeathSave)) return "death-save-since";
		return turnStart && hasActionType(this.getEntriesAfter(turnStart), "end-turn") ? "turn-since" : void 0;
	}
};
var getOwnRoll = ({ action, rolls = [] }) => action.type === "roll" ? action.roll : getLast(rolls);
var getLastRoll = (entry) => entry.action.type === "medicine" ? entry.action.roll : getOwnRoll(entry);

// src/rules/time/turn-log.ts
var MAX_LOGGED_TURNS = 40;
var TrackerTurn = object({
	rowKey: string(),
	id: NonNegativeInteger,
	/**
	 * The turn's start (a save, bleeding) is not applied yet. The Next that reaches or leaves the
	 * turn applies it.
	 */
	isStartPending: boolean(),
	/** The creature's condition as the turn began. A hero who goes down in it owes no save for it. */
	conditionAtStart: string(),
	/** Sides and face of each die that its start rolled, so that Back and Next roll nothing new. */
	dice: array(tuple([NonNegativeInteger, NonNegativeInteger])),
	/** These fields of the stored tracker before the Next that began it. Back restores them. */
	previousTracker: optional(object({ epochId: NonNegativeInteger, phase: CombatPhase })),
	/** With two rows, Next and Back look alike, so the Next that began it may have been a Back. */
	mayBeBack: optional(boolean()),
	/**
	 * That Next left a turn whose start had been undone. Back followed by Next must not apply that
	 * start either.
	 */
	skipsStart: optional(boolean())
});
var TurnLog = object({
	/** The last element is the current turn. */
	passed: array(TrackerTurn),
	/** Turns to come that have an id already: after Back, a delay, or a save rolled early. */
	upcoming: array(TrackerTurn)
});
var EMPTY_TURN_LOG = { passed: [], upcoming: [] };
var getEntriesSinceTurn = ({ history }, turn) => getEffectiveEntries(history).filter(({ id }) => id > turn.id);
function hasStartedOrSavedForTurn(record2, turn) {
	if ((record2.creature.latestTurn?.id ?? 0) >= turn.id) return true;
	return getEntriesSinceTurn(record2, turn).some(({ action, before, isOutOfCombat }) => {
		const { condition } = getApparentCreature(unpackCreature(before));
		const wasUnprompted = condition.kind === "dying" && condition.due === "no";
		return wasUnprompted && !isOutOfCombat && isRollOrTick(action);
	});
}
function canStartTurnLate(record2, turn) {
	const states = [
		...getEntriesSinceTurn(record2, turn).map(({ before }) => unpackCreature(before)),
		record2.creature
	];
	return states.every((state2) => getApparentCreature(state2).condition.kind === turn.conditionAtStart) && !hasStartedOrSavedForTurn(record2, turn);
}
function findUpcomingTurn({ upcoming }, rowKey) {
	return getLast(upcoming.filter((turn) => turn.rowKey === rowKey));
}
function withCurrentTurn({ passed, upcoming }, turn) {
	return {
		passed: [...passed, turn].slice(-MAX_LOGGED_TURNS),
		upcoming: upcoming.filter(({ id }) => id !== turn.id)
	};
}
function deferCurrentTurn({ passed, upcoming }, updatedFields = {}) {
	const deferredTurns = passed.slice(-1).map((turn) => ({ ...turn, ...updatedFields }));
	return {
		passed: passed.slice(0, -1),
		upcoming: [...upcoming, ...deferredTurns].slice(-MAX_LOGGED_TURNS)
	};
}

// src/rules/initiative/initiative.ts
var InitiativeRank = object({ total: Integer, bonus: Integer, hero: boolean() });
function compareRanks(a, b) {
	if (!a || !b) return Number(!a) - Number(!b);
	return b.total - a.total || b.bonus - a.bonus || Number(b.hero) - Number(a.hero);
}
function sortRowsByInitiative(rows, getRank) {
	return [...rows].sort((a, b) => compareRanks(getRank(a), getRank(b)));
}
function insertRowMidRound(rows, row, getRank) {
	const currentRank = rows[0] && getRank(rows[0]);
	const newRank = getRank(row);
	const getRoundOffset = (rank) => currentRank && compareRanks(rank, currentRank) < 0 ? 1 : 0;
	const insertionIndex = rows.findIndex((existingRow, index) => {
		const rank = getRank(existingRow);
		if (index === 0 || !rank) return false;
		const roundDifference = getRoundOffset(newRank) - getRoundOffset(rank);
		return (roundDifference || compareRanks(newRank, rank)) < 0;
	});
	if (insertionIndex < 0) return [...rows, row];
	return [...rows.slice(0, insertionIndex), row, ...rows.slice(insertionIndex)];
}

// src/state/schema.ts
var FORMAT_VERSION = 6;
var FiniteNumber = pipe(number(), finite());
var StoredCreatureRecord = object({
	creature: PackedCreature,
	history: optional(array(UndoGroup), () => []),
	/** `latestId` when the creature last changed, and when it last went down, got up or died. */
	lastChangeId: optional(NonNegativeInteger),
	lastLifeStageChangeId: optional(NonNegativeInteger)
});
var SheetOverride = object({
	name: string(),
	originalValue: string(),
	writtenValue: string()
});
var SheetWriteRecord = object({
	boxes: optional(BoxCounts, EMPTY_BOXES),
	/** Whether the boxes were last shown for a hero at 0 HP. */
	isDown: optional(boolean(), false),
	/** Boxes that were ticked before the script first read the hero, and are not yet counted. */
	preexistingBoxes: optional(BoxCounts, EMPTY_BOXES),
	overrides: optional(record(string(), array(SheetOverride)), {}),
	/** The number of Hit Dice rolled, minus the number marked as spent on the sheet. */
	hitDiceRolled: optional(Integer, 0),
	/** The number of Hit Dice gained by levelling up that the player has not yet added. */
	hitDiceGained: optional(NonNegativeInteger, 0),
	/** The attack key of each attack in the Last Stand. Its damage may be a separate roll. */
	criticalAttackKeys: optional(array(string()), () => [])
});
var TokenDisplay = object({
	markers: array(string()),
	shieldBar: optional(NonNegativeInteger)
});
var TrackerState = object({
	phase: CombatPhase,
	/** The id allocated when the GM called for initiative, or 0 if no call is active. */
	initiativeCallId: NonNegativeInteger,
	/** The combat state before a rest or time advance. Undoing `undoGroupId` restores it. */
	interrupted: optional(
		object({
			phase: CombatPhase,
			initiativeCallId: NonNegativeInteger,
			undoGroupId: NonNegativeInteger
		})
	),
	/** `latestId` at the last combat start, combat end and time advance. */
	combatStartId: NonNegativeInteger,
	combatEndId: NonNegativeInteger,
	timeAdvanceId: NonNegativeInteger,
	/** Each row's key. Retained while the tracker is closed. */
	rowKeys: array(string()),
	/** Each row's initiative; null for a counter, or a row with no number. */
	totals: array(nullable(FiniteNumber)),
	/** Whether the GM has been warned that rows rotate while Roll20 reports the tracker closed. */
	hasWarnedOfClosedTracker: optional(boolean()),
	/** By token id, the id allocated when its initiative was rolled in this combat. */
	initiativeRollIds: record(string(), NonNegativeInteger),
	unsortedChanges: optional(UnsortedChanges),
	/** The tie-breakers for the script's own initiative rolls. */
	ranks: record(string(), InitiativeRank),
	/**
	 * The id of the current turn. A rest, a time advance and the start or end of combat also begin a
	 * new epoch.
	 */
	epochId: NonNegativeInteger,
	turns: TurnLog
});
var GameMetadata = object({
	/** The one-click options last applied, and the time at which they were saved. */
	oneClickOptions: record(string(), string()),
	oneClickSavedAt: FiniteNumber,
	hasWarnedOfSandbox: boolean(),
	/** Player-controlled NPCs, such as familiars, for which the GM has had the death saves prompt. */
	promptedNpcIds: optional(array(string()))
});
var PendingCommand = object({
	content: string(),
	who: string(),
	playerid: string(),
	inlinerolls: optional(array(unknown())),
	flags: array(tuple([string(), string()]))
});
var ButtonState = object({
	usedNonces: array(tuple([NonNegativeInteger, string()])),
	/** Sheet rolls that a button may still use. The button carries the `id`. */
	pendingRolls: array(object({ id: NonNegativeInteger, rollerId: string(), roll: D20Roll })),
	/** Commands that await an answer or GM approval, by the id that their buttons carry. */
	pendingCommands: array(tuple([NonNegativeInteger, PendingCommand])),
	/** The key of each request to the GM that a repeat would duplicate, and the nonce of its button. */
	requests: array(tuple([string(), NonNegativeInteger]))
});
var rejectArrays = (schema) => pipe(custom(isJsonObject), schema);
var StoredState = object({
	version: literal(FORMAT_VERSION),
	/** The last id allocated to a history entry, undo group, epoch, nonce or pending roll. */
	latestId: NonNegativeInteger,
	/**
	 * The number of automatic backup writes. A backup with a higher value is newer than this state.
	 */
	backupRevision: NonNegativeInteger,
	settings: rejectArrays(Settings),
	/** By character id if the HP is on the sheet, and otherwise by token id. */
	creatures: rejectArrays(record(string(), StoredCreatureRecord)),
	sheets: rejectArrays(record(string(), partial(SheetWriteRecord))),
	/**
	 * By character id, the old HP of a 2024 sheet with a pending write. A restart ignores that HP.
	 */
	staleSheetHp: rejectArrays(record(string(), Integer)),
	tokenDisplays: rejectArrays(record(string(), TokenDisplay)),
	tracker: TrackerState,
	metadata: GameMetadata,
	buttons: optional(ButtonState),
	quarantined: array(unknown())
});
var MAX_TIMESTAMP_MS = Date.UTC(9999, 0);
var Backup = object({
	...pick(StoredState, [
		"version",
		"backupRevision",
		"latestId",
		"settings",
		"sheets",
		"tokenDisplays"
	]).entries,
	creatures: record(string(), PackedCreature),
	metadata: optional(GameMetadata),
	tracker: optional(TrackerState),
	/** The Unix timestamp of the write, in milliseconds. */
	savedAt: optional(pipe(number(), minValue(0), maxValue(MAX_TIMESTAMP_MS))),
	/** The id of an automatic backup's handout. It differs in a copy imported from another game. */
	handoutId: optional(string()),
	/** The id of the handout that `!hk backup` created in the same game. */
	manualHandoutId: optional(string()),
	/** By character id, the name with which to find it in a game where its id differs. */
	characterNames: record(string(), string())
});

// src/state/stored.ts
var storedState = {
	version: FORMAT_VERSION,
	latestId: 0,
	backupRevision: 0,
	settings: { ...DEFAULT_SETTINGS },
	creatures: {},
	sheets: {},
	staleSheetHp: {},
	tokenDisplays: {},
	tracker: {
		phase: "none",
		initiativeCallId: 0,
		combatStartId: 0,
		combatEndId: 0,
		timeAdvanceId: 0,
		rowKeys: [],
		totals: [],
		initiativeRollIds: {},
		ranks: {},
		epochId: 0,
		turns: EMPTY_TURN_LOG
	},
	metadata: { oneClickOptions: {}, oneClickSavedAt: 0, hasWarnedOfSandbox: false },
	quarantined: []
};

// src/state/ids.ts
var IDS_PER_SESSION = 2500;
var allocateId = () => ++storedState.latestId;
var getLatestId = () => storedState.latestId;
function advanceIdCounterTo(id) {
	storedState.latestId = Math.max(storedState.latestId, id);
}

// src/state/tracker.ts
var getTrackerState = () => storedState.tracker;
var isCombatActive = () => isCombatPhaseActive(getTrackerState().phase);
var isInitiativeOpen = () => getTrackerState().initiativeCallId > 0 || getTrackerState().phase === "rolling";
function updateTrackerState(changes, phase = getTrackerState().phase) {
	storedState.tracker = { ...storedState.tracker, ...changes, phase };
}
var applyCombatTransition = (transition, changes) => updateTrackerState(
	{ interrupted: void 0, ...changes },
	getNextPhase(getTrackerState().phase, transition)
);
var beginNewEpoch = () => updateTrackerState({ epochId: allocateId() });
var setTrackerRows = ({ rowKeys, totals }) => updateTrackerState({ rowKeys, totals });
var setTurnLog = (turns) => updateTrackerState({ turns });
var setClosedTrackerWarned = (hasWarnedOfClosedTracker) => updateTrackerState({ hasWarnedOfClosedTracker });
var setUnsortedChanges = (unsortedChanges) => updateTrackerState({ unsortedChanges });
var setInitiativeRanks = (ranks) => updateTrackerState({ ranks });
function recordInitiativeRolls(tokenIds, id = tokenIds.length ? allocateId() : 0) {
	updateTrackerState({
		initiativeRollIds: {
			...getTrackerState().initiativeRollIds,
			...Object.fromEntries(tokenIds.map((tokenId) => [tokenId, id]))
		}
	});
}
var getRecentInitiativeRolls = (sinceId = getTrackerState().epochId) => Object.entries(getTrackerState().initiativeRollIds).flatMap(
	([tokenId, id]) => id > sinceId ? tokenId : []
);
function recordCombatStart() {
	const { phase, initiativeCallId, ranks } = getTrackerState();
	const recentTokenIds = getRecentInitiativeRolls();
	const retainedRanks = Object.entries(ranks).filter(
		([id]) => isCombatPhaseActive(phase) && recentTokenIds.includes(id)
	);
	applyCombatTransition("initiative", {
		epochId: allocateId(),
		initiativeCallId: phase === "running" ? 0 : initiativeCallId,
		initiativeRollIds: {},
		ranks: Object.fromEntries(retainedRanks),
		turns: EMPTY_TURN_LOG,
		unsortedChanges: void 0
	});
	recordInitiativeRolls(recentTokenIds);
}
function recordInitiativeCall() {
	const recentTokenIds = getRecentInitiativeRolls();
	updateTrackerState({ initiativeRollIds: {} });
	recordInitiativeRolls(recentTokenIds);
	updateTrackerState({ initiativeCallId: allocateId() });
}
function recordTurnAdvance(epochId) {
	const previous = getTrackerState();
	const combatStartId = previous.phase === "rolling" ? previous.epochId : getLatestId();
	applyCombatTransition("next", {
		epochId,
		...previous.phase !== "running" && { combatStartId }
	});
}
function recordTurnRevert({ id, previousTracker }) {
	const { phase, epochId } = getTrackerState();
	if (!previousTracker || id !== epochId) return;
	updateTrackerState(
		{ epochId: previousTracker.epochId },
		getPreviousPhase(phase, "next", previousTracker.phase)
	);
}
function recordCombatInterruption(undoGroupId) {
	const { phase, initiativeCallId, interrupted } = getTrackerState();
	applyCombatTransition("rest", {
		initiativeCallId: 0,
		timeAdvanceId: getLatestId(),
		interrupted: isCombatPhaseActive(phase) ? { phase, initiativeCallId, undoGroupId } : interrupted
	});
}
function revertCombatInterruption({
	phase,
	initiativeCallId
}) {
	updateTrackerState(
		{ initiativeCallId, interrupted: void 0 },
		getPreviousPhase(getTrackerState().phase, "rest", phase)
	);
}
function recordCombatEnd({ keepsCall = false } = {}) {
	applyCombatTransition("close", {
		epochId: allocateId(),
		...!keepsCall && { initiativeCallId: 0, combatEndId: getLatestId() }
	});
}
var recordTrackerReopened = () => applyCombatTransition("open", {});
function restoreTrackerState(savedTracker) {
	storedState.tracker = { ...savedTracker, epochId: allocateId() };
}

// src/state/write-records.ts
function setOrDelete(record2, id, value) {
	if (value === void 0) delete record2[id];
	else record2[id] = value;
}
var getTokenDisplay = (tokenId) => storedState.tokenDisplays[tokenId];
var setTokenDisplay = (tokenId, display) => setOrDelete(storedState.tokenDisplays, tokenId, display);
var DEFAULT_SHEET_RECORD = getDefaults(SheetWriteRecord);
var getSheetWriteRecord = (characterId) => ({
	...DEFAULT_SHEET_RECORD,
	...storedState.sheets[characterId]
});
function updateSheetWriteRecord(characterId, changes) {
	const nonDefaultFields = getChangedFields(
		{ ...getSheetWriteRecord(characterId), ...changes },
		DEFAULT_SHEET_RECORD
	);
	setOrDelete(
		storedState.sheets,
		characterId,
		isJsonEqual(nonDefaultFields, {}) ? void 0 : nonDefaultFields
	);
}
var getStaleSheetHp = (characterId) => storedState.staleSheetHp[characterId];
function setStaleSheetHp(characterId, hp) {
	setOrDelete(storedState.staleSheetHp, characterId, hp);
}
var getWrittenObjectIds = () => [storedState.tokenDisplays, storedState.sheets, storedState.staleSheetHp].flatMap(
	(record2) => Object.keys(record2)
);
function deleteWriteRecords(id) {
	for (const record2 of [storedState.tokenDisplays, storedState.sheets, storedState.staleSheetHp])
		delete record2[id];
}

// src/state/creatures.ts
var MAX_UNDO_GROUPS2 = 120;
var hasCreatureRecord = (id) => id in storedState.creatures;
function getCreatureRecord(id) {
	const { creature, history = [] } = storedState.creatures[id] ?? {};
	return { creature: unpackCreature(creature), history };
}
function getAllCreatureRecords() {
	return Object.keys(storedState.creatures).map((id) => ({ id, ...getCreatureRecord(id) }));
}
function saveCreatureRecord(id, { creature, history }) {
	const previous = getCreatureRecord(id);
	const record2 = { ...storedState.creatures[id], creature: packCreature(creature), history };
	if (getLatestUndoGroupId(history) !== getLatestUndoGroupId(previous.history) || creature.hp !== previous.creature.hp)
		record2.lastChangeId = storedState.latestId;
	if (getLifeStage(creature) !== getLifeStage(previous.creature))
		record2.lastLifeStageChangeId = storedState.latestId;
	storedState.creatures[id] = record2;
}
function getLastChangeId(field, ids = Object.keys(storedState.creatures)) {
	return Math.max(0, ...ids.map((id) => storedState.creatures[id]?.[field] ?? 0));
}
function deleteCreatureRecord(id) {
	delete storedState.creatures[id];
}
function createRecordCheckpoint(id) {
	const snapshot = storedState.creatures[id];
	return () => {
		if (snapshot) storedState.creatures[id] = snapshot;
		else deleteCreatureRecord(id);
	};
}
function getPersistentFields(creature) {
	const { shield } = creature;
	const persistentFields = packCreature({
		...creature,
		hp: Math.min(0, creature.hp),
		maxHp: 0,
		tempHp: 0,
		rest: null,
		shield: shield && !isDefaultSheetShield(shield) ? shield : null
	});
	if (!hasCondition(creature, "up", "dead")) return persistentFields;
	delete persistentFields.latestTurn;
	if (!isHero(creature)) {
		delete persistentFields.rule;
		delete persistentFields.condition;
	}
	return persistentFields;
}
var persistentFieldsCache = new WeakMap();
function getAllPersistentFields() {
	return Object.entries(storedState.creatures).flatMap(
		([id, { creature }]) => {
			const persistentFields = persistentFieldsCache.get(creature) ?? getPersistentFields(unpackCreature(creature));
			persistentFieldsCache.set(creature, persistentFields);
			return Object.keys(persistentFields).length ? [[id, persistentFields]] : [];
		}
	);
}
function trimRecords(records) {
	const undoGroupIds = records.flatMap(([, { history }]) => history.map(({ id }) => id));
	const oldestRetainedId = undoGroupIds.sort((a, b) => b - a)[MAX_UNDO_GROUPS2 - 1];
	if (oldestRetainedId === void 0) return;
	for (const [id, record2] of records) {
		if ((record2.history[0]?.id ?? oldestRetainedId) >= oldestRetainedId) continue;
		const history = record2.history.filter((group) => group.id >= oldestRetainedId);
		storedState.creatures[id] = { ...record2, history };
		if (history.length) continue;
		const persistentFields = getPersistentFields(unpackCreature(record2.creature));
		if (Object.keys(persistentFields).length) continue;
		deleteCreatureRecord(id);
		if (!getTokenDisplay(id)?.shieldBar) setTokenDisplay(id, void 0);
	}
}
function trimHistory() {
	const records = Object.entries(storedState.creatures);
	trimRecords(records.filter(([, { creature }]) => creature.rule === "monster"));
	trimRecords(records.filter(([, { creature }]) => creature.rule !== "monster"));
}

// src/roll20/journal.ts
var getHandout = (id) => getObj("handout", id);
var getAllHandouts = () => findObjs({ _type: "handout" });
var findHandoutsByName = (name) => findObjs({ _type: "handout", name });
function createHandout(name, { isPublic }) {
	return createObject("handout", { name, inplayerjournals: isPublic ? "all" : "" });
}
async function readGmNotes(handout) {
	const callbackApi = handout;
	return toText(await new Promise((resolve) => callbackApi.get("gmnotes", resolve)));
}
var getAllMacros = () => findObjs({ _type: "macro" });
function createTokenAction(playerId, name, action) {
	createObject("macro", {
		_playerid: playerId,
		name,
		action,
		visibleto: "all",
		istokenaction: true
	});
}

// src/state/migrations/transforms.ts
var mapIfRecord = (data, transform) => isJsonObject(data) ? transform(data) : data;
var mapRecordItems = (data, transform) => transformAtPath(data, ["[]"], transform);
var mapRecordValues = (data, transform) => transformAtPath(data, ["*"], transform);
function transformAtPath(data, [key, ...remainingPath], transform) {
	const transformChild = (child) => transformAtPath(child, remainingPath, transform);
	if (!key) return mapIfRecord(data, transform);
	if (key === "[]") return Array.isArray(data) ? data.map(transformChild) : data;
	if (!isJsonObject(data)) return data;
	const keys = key === "*" ? Object.keys(data) : [key];
	return {
		...data,
		...Object.fromEntries(keys.map((childKey) => [childKey, transformChild(data[childKey])]))
	};
}
function transformPaths(data, transforms) {
	for (const [path, transform] of Object.entries(transforms))
		data = transformAtPath(data, path.split("."), transform);
	return data;
}
var getRecordItems = (data) => Array.isArray(data) ? data.filter(isJsonObject) : [];
var getField = (data, name) => isJsonObject(data) ? data[name] : void 0;

// src/state/migrations/to-2.ts
var getActionType = (entry) => getField(entry.action, "type");
function migrateCreature(data, openTurnId) {
	return mapIfRecord(data, ({ resting, ...creature }) => {
		const hasTurnBegun = getField(creature.condition, "turnBegun") === true;
		const id = openTurnId ?? (hasTurnBegun ? 0 : void 0);
		return {
			...creature,
			...resting === true && { rest: "gm" },
			...id !== void 0 && { turn: { id, open: true } }
		};
	});
}
function migrateUndoGroup({ before, steps, ...group }) {
	const isBlock = getField(getRecordItems(steps)[0]?.action, "block");
	return {
		...group,
		steps: mapRecordItems(steps, (entry) => ({
			...entry,
			before: migrateCreature(entry.before),
			...getActionType(entry) === "start-turn" && {
				action: { type: "start-turn", turn: entry.id }
			}
		})),
		...before !== void 0 && {
			amended: { by: isBlock ? "block" : "correct", before: migrateCreature(before) }
		}
	};
}
function migrateStateToFormat2({ creatures, turns, ...state2 }) {
	const firstId = Number(state2.serial) || 0;
	const debts = getField(turns, "debts");
	const revertedTurns = Array.isArray(debts) ? debts : [];
	return {
		...state2,
		serial: typeof state2.serial === "number" ? firstId + revertedTurns.length : state2.serial,
		edition: 0,
		creatures: mapRecordValues(creatures, ({ creature, history }) => {
			const steps = getRecordItems(history).flatMap((group) => getRecordItems(group.steps));
			const lastTurnEntry = getLast(
				steps.filter((entry) => String(getActionType(entry)).endsWith("-turn"))
			);
			const isTurnOpen = lastTurnEntry?.turn === getField(turns, "count") && lastTurnEntry && getActionType(lastTurnEntry) === "start-turn";
			return {
				creature: migrateCreature(creature, isTurnOpen ? lastTurnEntry.id : void 0),
				history: mapRecordItems(history, migrateUndoGroup)
			};
		}),
		sheets: mapRecordValues(creatures, ({ boxes, loans }) => ({ boxes, loans })),
		unlanded: {},
		tracker: mapIfRecord(turns, ({ order, count, running, ranks }) => {
			const rows = Array.isArray(order) ? order : [];
			const ahead = revertedTurns.map((revertedTurn, index) => ({
				row: rows[(revertedTurns.length - index) % rows.length] ?? "",
				id: firstId + index + 1,
				start: "quiet",
				was: getField(revertedTurn, "kind") ?? ""
			}));
			const turnLog = { passed: [], ahead };
			return {
				order,
				totals: [],
				count,
				running,
				paused: false,
				closed: [],
				turns: turnLog,
				ranks
			};
		}),
		notes: mapIfRecord(state2.notes, (notes) => ({
			...notes,
			optionsSaved: notes.optionsSaved ?? 0
		}))
	};
}
var migrateBackupToFormat2 = (backup) => transformPaths(migrateStateToFormat2({ ...backup, serial: 0 }), {
	"creatures.*": ({ creature }) => creature
});

// src/state/migrations/to-3.ts
var PENDING_START_STATES = ["owed", "again"];
var NOT_DOWN_CONDITIONS = ["", "up", "no reaction"];
function migratePassedTurn(turn) {
	return { ...turn, owed: PENDING_START_STATES.includes(turn.start), dice: [] };
}
function migrateUpcomingTurn(turn) {
	const isStartPending = turn.start !== "quiet" || NOT_DOWN_CONDITIONS.includes(String(turn.was));
	return { ...turn, owed: isStartPending, dice: [] };
}
function migrateTurnLog({ passed, ahead }) {
	return {
		passed: mapRecordItems(passed, migratePassedTurn),
		ahead: mapRecordItems(ahead, migrateUpcomingTurn)
	};
}
function migrateEntry(entry) {
	const kind = getField(getField(entry.before, "condition"), "kind");
	const rejectingConditions = { heal: ["dead", "spent", "fading"], damage: ["dead"] }[String(getField(entry.action, "type"))];
	const hadSaves = !["monster", "off"].includes(String(getField(entry.before, "rule")));
	return entry.aside && hadSaves && rejectingConditions?.includes(String(kind)) ? { ...entry, refused: true } : entry;
}
function migrateToFormat3(data) {
	const count = getField(data.tracker, "count");
	const serial = Number(count) > Number(data.serial) ? count : data.serial;
	const transforms = {
		"creatures.*.history.[].steps.[]": migrateEntry,
		tracker: (tracker) => ({ ...tracker, called: false, leftOver: tracker.closed }),
		"tracker.turns": migrateTurnLog
	};
	return transformPaths({ ...data, serial }, transforms);
}

// src/state/migrations/to-4.ts
function getPhaseFromFlags({ running, paused }) {
	if (paused) return "over";
	return running ? "running" : "rolling";
}
var toArray = (data) => Array.isArray(data) ? data : [];
var migratePreviousTracker = (flags) => ({
	count: flags.count,
	phase: getPhaseFromFlags(flags)
});
function migrateTracker(tracker) {
	const { order, totals, count, paused } = tracker;
	const leftOver = toArray(tracker.leftOver).map(String);
	if (toArray(order).length || !Array.isArray(order)) {
		const rolled = toArray(order).filter(
			(key, index) => !leftOver.includes(`${String(key)} ${String(toArray(totals)[index])}`)
		).map((key) => [key, tracker.running || paused ? 0 : Number(count) + 1]);
		const ended = paused && {
			phase: getPhaseFromFlags({ running: tracker.running }),
			by: tracker.pausedBy ?? 0
		};
		return {
			...tracker,
			ended,
			phase: getPhaseFromFlags(tracker),
			rolled: Object.fromEntries(rolled)
		};
	}
	return {
		...tracker,
		phase: "none",
		order: leftOver.map((rowText) => rowText.replace(/ \S*$/, "")),
		totals: leftOver.map((rowText) => toNumber(getLast(rowText.split(" "))) ?? null),
		rolled: {}
	};
}
var migrateToFormat4 = (data) => transformPaths(data, {
	tracker: migrateTracker,
	"tracker.turns.*.[].before": migratePreviousTracker
});

// src/state/migrations/to-5.ts
var migrateCreature2 = ({ rest, restIsLong = false, ...creature }) => ({
	...creature,
	...!!rest && { rest: { long: restIsLong, toldBy: [rest] } }
});
function getRestSource({ onSheet, byPlayer }) {
	if (onSheet) return "sheet";
	return byPlayer ? "player" : "gm";
}
function migrateAction({ onSheet, byPlayer, ...action }) {
	if (action.type === "missed-rest")
		return { type: "rest", long: false, hitDice: true, toldBy: ["sheet"] };
	if (action.type !== "rest") return action;
	return { ...action, toldBy: [getRestSource({ onSheet, byPlayer })] };
}
var migrateAmendment = (amended) => amended.by === "missed-rest" ? { ...amended, by: "had-rested" } : amended;
function removeRewindEntries(group) {
	const isRetained = (entry) => getField(entry.action, "type") !== "rewind-turn";
	return { ...group, steps: getRecordItems(group.steps).filter(isRetained) };
}
var migrateEpochId = ({ count, ...otherFields }) => ({
	...otherFields,
	moment: count
});
function migrateTracker2({ called, ended, ...tracker }, buttons) {
	const getInitiativeCallId = (isCalled) => isCalled ? tracker.count || 1 : 0;
	const interrupted = mapIfRecord(ended, ({ called: wasCalled, ...combat }) => ({
		...combat,
		call: getInitiativeCallId(wasCalled)
	}));
	const combatIdKeys = ["fightBegan", "fightEnded", "timePassed"];
	return {
		...migrateEpochId(tracker),
		...Object.fromEntries(combatIdKeys.map((name) => [name, getField(buttons, name) ?? 0])),
		...tracker.phase === "over" && { interrupted },
		call: getInitiativeCallId(called)
	};
}
var migrateToFormat5 = (data) => transformPaths(data, {
	// A backup holds the creature at this path, and a state holds its record.
	"creatures.*": (record2) => ({ ...migrateCreature2(record2), standingChanged: record2.phaseBegan }),
	"creatures.*.creature": migrateCreature2,
	"creatures.*.history.[]": removeRewindEntries,
	"creatures.*.history.[].steps.[].before": migrateCreature2,
	"creatures.*.history.[].steps.[].action": migrateAction,
	"creatures.*.history.[].amended": migrateAmendment,
	"creatures.*.history.[].amended.before": migrateCreature2,
	tracker: (tracker) => migrateTracker2(tracker, data.buttons),
	"tracker.turns.*.[].before": migrateEpochId,
	buttons: ({ used, rolls }) => ({ used, rolls, commands: [], requests: [] })
});

// src/state/migrations/to-6.ts
var appendToPaths = (paths, ...suffixes) => paths.flatMap((path) => suffixes.map((suffix) => `${path}.${suffix}`));
var UNDO_GROUP_PATHS = ["creatures.*.history.[]"];
var ENTRY_PATHS = appendToPaths(UNDO_GROUP_PATHS, "steps.[]");
var ACTION_PATHS = appendToPaths(ENTRY_PATHS, "action");
var CREATURE_PATHS = [
	// A backup holds the creature at this path, and a state holds its record.
	"creatures.*",
	"creatures.*.creature",
	...appendToPaths(UNDO_GROUP_PATHS, "amended.before"),
	...appendToPaths(ENTRY_PATHS, "before"),
	...appendToPaths(ACTION_PATHS, "was", "now")
];
var SHIELD_PATHS = [
	...appendToPaths(CREATURE_PATHS, "shield", "stowed.[]"),
	...appendToPaths(ACTION_PATHS, "shield")
];
var TURN_PATHS = ["tracker.turns.*.[]"];
var RENAME_RULES = [
	{ paths: SHIELD_PATHS, keys: { item: "itemId", unmended: "repairViolation" } },
	{ paths: appendToPaths(CREATURE_PATHS, "condition"), keys: { turnBegun: "hasTurnBegun" } },
	{ paths: appendToPaths(CREATURE_PATHS, "rest"), keys: { toldBy: "sources" } },
	{
		paths: CREATURE_PATHS,
		keys: {
			temp: "tempHp",
			reaction: "hasReaction",
			turn: "latestTurn",
			mockSave: "decoySave",
			carried: "carriedFailures",
			knockDowns: "knockDownCount",
			stowed: "stowedShields",
			shieldTaken: "isShieldRemoved",
			proficient: "hasShieldProficiency",
			tools: "hasToolProficiency"
		},
		values: { rule: { unseen: "unmanaged" } }
	},
	{
		paths: [
			...appendToPaths(ACTION_PATHS, "roll"),
			...appendToPaths(ENTRY_PATHS, "rolls.[]"),
			"buttons.rolls.[].roll"
		],
		keys: { isSecondTry: "isReroll", other: "unusedFace", unread: "unparsedModifiers" }
	},
	{
		paths: ACTION_PATHS,
		keys: {
			half: "isHalved",
			partlyHalved: "isPartlyHalved",
			mayBeMore: "isLowerBound",
			spared: "survival",
			offTemp: "includesTempHp",
			test: "rollType",
			helper: "helperName",
			toldBy: "sources",
			turn: "turnId",
			temp: "tempHp",
			was: "previous",
			now: "current"
		},
		values: {
			type: {
				adopt: "sync-values",
				share: "sync-shared",
				resume: "sync-after-outage",
				"end-fight": "end-combat"
			}
		}
	},
	{
		paths: ENTRY_PATHS,
		keys: {
			turn: "epochId",
			aside: "isImplicit",
			refused: "isRejected",
			skipped: "isSkipped",
			outsideFight: "isOutOfCombat"
		}
	},
	{ paths: appendToPaths(UNDO_GROUP_PATHS, "amended"), keys: { by: "id" } },
	{ paths: UNDO_GROUP_PATHS, keys: { steps: "entries", amended: "amendment" } },
	{
		paths: ["creatures.*"],
		keys: { changed: "lastChangeId", standingChanged: "lastLifeStageChangeId" }
	},
	{ paths: ["sheets.*.loans.*.[]"], keys: { was: "originalValue", wrote: "writtenValue" } },
	{
		paths: ["sheets.*"],
		keys: {
			found: "preexistingBoxes",
			loans: "overrides",
			diceRolled: "hitDiceRolled",
			diceGained: "hitDiceGained",
			attacks: "criticalAttackKeys"
		}
	},
	{ paths: appendToPaths(TURN_PATHS, "before"), keys: { moment: "epochId" } },
	{
		paths: TURN_PATHS,
		keys: {
			row: "rowKey",
			owed: "isStartPending",
			was: "conditionAtStart",
			before: "previousTracker"
		}
	},
	{ paths: ["tracker.turns"], keys: { ahead: "upcoming" } },
	{ paths: ["tracker.interrupted"], keys: { call: "initiativeCallId", by: "undoGroupId" } },
	{
		paths: ["tracker"],
		keys: {
			call: "initiativeCallId",
			fightBegan: "combatStartId",
			fightEnded: "combatEndId",
			timePassed: "timeAdvanceId",
			order: "rowKeys",
			isWarned: "hasWarnedOfClosedTracker",
			rolled: "initiativeRollIds",
			moment: "epochId"
		}
	},
	{
		paths: ["notes"],
		keys: {
			options: "oneClickOptions",
			optionsSaved: "oneClickSavedAt",
			warnedOfSandbox: "hasWarnedOfSandbox",
			askedOfSaves: "promptedNpcIds"
		}
	},
	{ paths: ["buttons.rolls.[]"], keys: { roller: "rollerId" } },
	{
		paths: ["buttons"],
		keys: { used: "usedNonces", rolls: "pendingRolls", commands: "pendingCommands" }
	},
	{ paths: ["keptAside.[]"], keys: { what: "description" } },
	{
		paths: [""],
		keys: {
			serial: "latestId",
			edition: "backupRevision",
			unlanded: "staleSheetHp",
			marks: "tokenDisplays",
			notes: "metadata",
			keptAside: "quarantined",
			saved: "savedAt",
			handout: "handoutId",
			manualHandout: "manualHandoutId",
			names: "characterNames"
		}
	}
];
function applyRenameRule(data, { paths, keys = {}, values = {} }) {
	const renameFields = (object2) => Object.fromEntries(
		Object.entries(object2).map(([key, value]) => [
			keys[key] ?? key,
			values[key]?.[toText(value)] ?? value
		])
	);
	return transformPaths(data, Object.fromEntries(paths.map((path) => [path, renameFields])));
}
var REPAIR_VIOLATIONS = {
	"it is destroyed": "destroyed",
	"that takes proficiency with shields": "no-shield-proficiency"
};
function migrateRepairViolation(shield) {
	if (typeof shield.unmended !== "string") return shield;
	return { ...shield, unmended: REPAIR_VIOLATIONS[shield.unmended] ?? "no-tool-proficiency" };
}
function migrateCombatFlag(entry) {
	const isHealing = getField(entry.action, "type") === "heal";
	return isHealing && entry.outsideFight ? { ...entry, isCombatInactive: true } : entry;
}
function migrateOverheal(entry) {
	const { action, before } = entry;
	if (!isJsonObject(action) || action.type !== "heal") return entry;
	const isOverheal = Number(getField(action.typed, "to")) > Number(getField(before, "maxHp") ?? 0);
	return isOverheal ? { ...entry, action: { ...action, isOverheal } } : entry;
}
var migrateEntry2 = (entry) => migrateOverheal(migrateCombatFlag(entry));
function migrateToFormat6(data) {
	const converted = transformPaths(data, {
		...Object.fromEntries(SHIELD_PATHS.map((path) => [path, migrateRepairViolation])),
		...Object.fromEntries(ENTRY_PATHS.map((path) => [path, migrateEntry2]))
	});
	return RENAME_RULES.reduce(applyRenameRule, converted);
}

// src/state/migrations/migrate.ts
var MIGRATIONS = {
	1: (data, dataKind) => dataKind === "state" ? migrateStateToFormat2(data) : migrateBackupToFormat2(data),
	2: migrateToFormat3,
	3: migrateToFormat4,
	4: migrateToFormat5,
	5: migrateToFormat6
};
function migrateToCurrentFormat(data, dataKind) {
	if (!isJsonObject(data) || typeof data.version !== "number") return data;
	const migrate = MIGRATIONS[data.version];
	return migrate ? migrateToCurrentFormat(
		cloneJson({ ...migrate(data, dataKind), version: data.version + 1 }),
		dataKind
	) : data;
}
var isFromNewerVersion = (data) => Number(getField(data, "version")) > FORMAT_VERSION;

// src/state/backup/handouts.ts
var AUTOMATIC_BACKUP_NAME = "HardKnocks backup";
var MANUAL_BACKUP_NAME = `${AUTOMATIC_BACKUP_NAME} (manual)`;
var encodeGmNotes = (json) => json.replace(/\\(["\\])/g, (_, escaped) => escaped === '"' ? "\\u0022" : "\\u005c").replace(
	/[^\w{}[\]:,".\\-]/g,
	(character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`
);
var BACKUP_PREFIX = '{"version":';
function parseLeadingObject(text) {
	let depth = 0;
	for (const { 0: token, index = 0 } of text.matchAll(/"(?:[^"\\]|\\.)*"?|[{}]/g)) {
		if (token === "{") depth++;
		if (token === "}") depth--;
		if (depth === 0) return parseJson(text.slice(0, index + 1));
	}
	return void 0;
}
function decodeGmNotes(gmNotes) {
	const text = gmNotes.replace(/<[^<>{}]*>|&nbsp;|\s/g, "").replace(/&quot;|&#34;/g, '"');
	const [, ...sections] = text.split(BACKUP_PREFIX);
	return sections.map((section) => parseLeadingObject(BACKUP_PREFIX + section));
}
function getOrCreateBackupHandout(id, name, notes) {
	const existing = id ? getHandout(id) : void 0;
	if (existing && getTextProperty(existing, "name") === name) return existing;
	const handout = createHandout(name, { isPublic: false });
	setProperties(handout, { notes: `<p>${notes} The data is in the GM notes.</p>` });
	return handout;
}
function writeBackup(handout, backup) {
	setProperties(handout, { inplayerjournals: "", controlledby: "" });
	setProperties(handout, { gmnotes: encodeGmNotes(JSON.stringify(backup)) });
}
async function readBackup(handout) {
	for (const data of decodeGmNotes(await readGmNotes(handout))) {
		const backup = migrateToCurrentFormat(data, "backup");
		const parsed = safeParse(Backup, backup);
		if (parsed.success) return parsed.output;
		if (isFromNewerVersion(backup)) return "newer-version";
	}
	return "damaged";
}
var findBackupHandouts = () => getAllHandouts().filter(
	(handout) => normalizeName(getTextProperty(handout, "name")).includes(normalizeName(AUTOMATIC_BACKUP_NAME))
);
var findGmOnlyHandouts = () => getAllHandouts().filter((handout) => !getTextProperty(handout, "inplayerjournals"));

// src/state/backup/writer.ts
var handoutIds = {};
var lastWrittenFingerprint = "";
var isAwaitingRead = true;
function getBackupFingerprint() {
	const creatures = getAllPersistentFields();
	const { settings, sheets, tokenDisplays, metadata, tracker } = storedState;
	const isTurnRelevant = creatures.some(
		([, { condition }]) => condition && condition.kind !== "dead"
	);
	const { phase, initiativeCallId, timeAdvanceId, turns } = tracker;
	const combat = [
		phase,
		initiativeCallId,
		timeAdvanceId,
		isTurnRelevant && [getLast(turns.passed), turns.upcoming]
	];
	return JSON.stringify([settings, creatures, sheets, tokenDisplays, metadata, combat]);
}
function createBackup() {
	const { backupRevision, latestId, settings, sheets, tokenDisplays, metadata, tracker } = storedState;
	const creatures = {};
	const characterNames = {};
	for (const [id] of getAllPersistentFields()) {
		creatures[id] = packCreature({ ...getCreatureRecord(id).creature, rest: null });
		const character = getCharacter(id);
		if (character) characterNames[id] = getTextProperty(character, "name");
	}
	return {
		version: FORMAT_VERSION,
		savedAt: Date.now(),
		backupRevision,
		latestId,
		settings,
		creatures,
		sheets,
		tokenDisplays,
		metadata,
		tracker,
		characterNames
	};
}
function updateAutomaticBackup() {
	const fingerprint = getBackupFingerprint();
	if (isAwaitingRead || fingerprint === lastWrittenFingerprint) return;
	const notes = "HardKnocks keeps this current, and loads it in a copy of the game.";
	const handout = getOrCreateBackupHandout(handoutIds.automatic, AUTOMATIC_BACKUP_NAME, notes);
	storedState.backupRevision++;
	writeBackup(handout, {
		...createBackup(),
		handoutId: handout.id,
		manualHandoutId: handoutIds.manual
	});
	handoutIds.automatic = handout.id;
	lastWrittenFingerprint = fingerprint;
}
function enableAutomaticBackup(backupRevision, currentBackup, fingerprint = "") {
	storedState.backupRevision = backupRevision;
	handoutIds.automatic = currentBackup?.handoutId;
	handoutIds.manual ?? (handoutIds.manual = currentBackup?.manualHandoutId);
	lastWrittenFingerprint = handoutIds.manual === currentBackup?.manualHandoutId ? fingerprint : "";
	isAwaitingRead = false;
}
var isAutomaticBackup = ({ id }) => id === handoutIds.automatic;
function handleHandoutRemoval(handout) {
	if (isAutomaticBackup(handout)) lastWrittenFingerprint = "";
}
function writeManualBackup() {
	const handout = getOrCreateBackupHandout(
		handoutIds.manual,
		MANUAL_BACKUP_NAME,
		"Type !hk restore to go back to this."
	);
	const backup = createBackup();
	writeBackup(handout, backup);
	if (handout.id !== handoutIds.manual) lastWrittenFingerprint = "";
	handoutIds.manual = handout.id;
	return Object.keys(backup.creatures).length;
}

// src/cards/button-nonces.ts
var ReusableButtonsHtml = class extends Html {
};
var SingleUseButtonsHtml = class extends Html {
};
var COMMAND_LINK_PATTERN = /<a href="(!(?:hk|deathsave|shieldblock)\b[^"]*)"/g;
function addButtonNonces(content, allocateNonce) {
	if (content instanceof ReusableButtonsHtml || content instanceof SingleUseButtonsHtml)
		return content;
	const markup = html`${content}`.markup.replace(
		COMMAND_LINK_PATTERN,
		(_, command) => `<a href="${command} --button ${allocateNonce()}"`
	);
	return new SingleUseButtonsHtml(markup);
}

// src/cards/message-size.ts
var MAX_MESSAGE_LENGTH = 19e3;
var MAX_LIST_LENGTH = 16e3;
var MAX_MESSAGES = 2;
function renderListPanel(title, lines) {
	let totalLength = 0;
	const visibleLines = lines.filter(({ markup }) => {
		totalLength += markup.length;
		return totalLength <= MAX_LIST_LENGTH;
	});
	return renderPanel(title, [
		visibleLines,
		visibleLines.length < lines.length && renderSmallText(`And ${lines.length - visibleLines.length} more.`)
	]);
}
function splitIntoMessages(panels) {
	const messages = [];
	let messageLength = 0;
	for (const panel of panels.map((content) => html`${content}`)) {
		if (!messages.length || messageLength + panel.markup.length > MAX_MESSAGE_LENGTH) {
			messages.push([]);
			messageLength = 0;
		}
		messageLength += panel.markup.length;
		getLast(messages).push(panel);
	}
	const isTruncated = messages.splice(MAX_MESSAGES).length > 0;
	if (isTruncated)
		getLast(messages).push(
			renderPanelBody(renderSmallText("There is more. Select a token and type !hk status."))
		);
	return messages.map(renderCard);
}

// src/cards/amendments.ts
var getDamage = (entry) => isHitEntry(entry) ? entry.action.amount : 0;
var describeHit = ({ entry, name }) => `the hit of ${getDamage(entry)} on ${name}`;
var describeRoll = ({ entry, name }) => `the roll of ${getRollTotal(getLastRoll(entry))} for ${name}`;
function describeBlockRequest(request) {
	const damageSuffix = request.damage === void 0 ? "" : `, as a hit of ${request.damage}`;
	return `block ${describeHit(request)}${damageSuffix}`;
}
function describeGivenDie({ face, roll }) {
	if (roll) return `, with the ${getRollTotal(roll)} from chat`;
	return face === void 0 ? "" : `, with a typed die of ${face}`;
}
var formatBonus = (bonus) => bonus.dice ? bonus.label : String(bonus.flat);
var createSecondDieText = (mode) => ({
	label: `It had ${mode}`,
	command: `!deathsave ${mode}`,
	help: `Counts the ${mode === "advantage" ? "higher" : "lower"} of the two d20s that the sheet has just rolled`,
	undoName: `the ${mode}`,
	describeRequest: (request) => `count ${describeRoll(request)} as made with ${mode}`
});
var AMENDMENT_TEXTS = {
	block: {
		label: "Shield block",
		command: "!shieldblock",
		undoName: "the shield block",
		describeRequest: describeBlockRequest
	},
	resisted: {
		label: "Block, resisted",
		command: "!shieldblock # --resist",
		query: "Damage before resistance",
		undoName: "the shield block",
		describeRequest: (request) => `${describeBlockRequest(request)}, and resist it`
	},
	correct: {
		label: "Never went down",
		command: "!hk correct #",
		query: "The HP that this hit should have left",
		undoName: "the correction",
		describeRequest: ({ name, hp }) => `correct ${name}'s HP to ${hp}`
	},
	"stay-up": {
		label: "Stays at 1 HP",
		command: "!deathsave stayup",
		help: "Leaves the creature at 1 HP after the hit that dropped it, as with Relentless Endurance",
		undoName: "staying at 1 HP",
		describeRequest: ({ name, entry }) => `have ${name} stay at 1 HP after the hit of ${getDamage(entry)}`
	},
	half: {
		label: "Half damage",
		command: "!hk fix half",
		help: "Halves the latest hit, as with Uncanny Dodge, Evasion or Rage",
		undoName: "the halved damage",
		describeRequest: (request) => `halve ${describeHit(request)}${request.damage ? `, as a hit of ${request.damage}` : ""}`
	},
	"same-attack": {
		label: "Same attack",
		command: "!hk fix same",
		help: "Makes one hit of the latest two, such as a sword and its poison",
		undoName: "the joining of two hits",
		describeRequest: (request) => `count ${describeHit(request)} as part of the hit before it`
	},
	subtracted: {
		label: "Already subtracted",
		command: "!hk subtracted",
		help: "Use this if you took temporary HP off the damage yourself. The HP that you typed is kept",
		undoName: "the subtracted temporary HP",
		describeRequest: (request) => `count the temporary HP as already taken off ${describeHit(request)}`
	},
	"wrong-number": {
		label: "Wrong number",
		command: "!hk correct --damage #",
		query: "The right damage, or 0 for no hit",
		undoName: "the change of the hit's damage",
		describeRequest: (request) => `count ${describeHit(request)} as ${request.damage || "no hit"}`
	},
	"knock-out": {
		label: "Knocked out",
		command: "!deathsave knockout",
		help: "Makes the hit that dropped the creature a knock-out, which leaves it stable at 0 HP",
		undoName: "the knock-out",
		describeRequest: (request) => `count ${describeHit(request)} as a knock-out`
	},
	critical: {
		label: "Was a critical",
		command: "!deathsave crit",
		help: "Counts the latest hit at 0 HP as a critical hit",
		undoName: "the critical hit",
		describeRequest: (request) => `count ${describeHit(request)} as critical`
	},
	"set-role": {
		label: "Make death saves",
		command: "!deathsave hero",
		undoName: "the change of role",
		describeRequest: ({ name }) => `have ${name} make death saves`
	},
	"had-rested": {
		label: "Had rested",
		command: "!hk fix rested",
		help: "Use this if the hero had rested before the latest knock-down. It takes away the failures that were carried into it",
		undoName: "the rest before the knock-down",
		describeRequest: ({ name, entry }) => `count ${name} as having rested, which takes away ${pluralize(entry.before.carriedFailures ?? 0, "carried failure")}`
	},
	"up-at-one": {
		label: "Up at 1 HP",
		command: "!hk fix up",
		help: "After a Downed hero's short rest on the sheet, sets them to 1 HP plus the healing that they entered in it",
		undoName: "getting up in the rest",
		describeRequest: ({ name }) => `have ${name}'s short rest take them to 1 HP`
	},
	advantage: createSecondDieText("advantage"),
	disadvantage: createSecondDieText("disadvantage"),
	exhaustion: {
		label: "Take off exhaustion",
		command: "!deathsave exhausted",
		help: "Subtracts the 2024 exhaustion penalty from the latest roll, if the sheet has not",
		undoName: "the exhaustion",
		describeRequest: (request) => `take ${getLastRoll(request.entry).exhaustion} for exhaustion off ${describeRoll(request)}`
	},
	bonus: {
		label: "Add a bonus",
		command: "!deathsave add #",
		query: "Bonus, such as 3 or 1d4",
		help: "Adds a bonus, such as 3 or 1d4, to the save or check that has just failed",
		undoName: "the added bonus",
		describeRequest: (request) => `add ${formatBonus(request.bonus)} to ${describeRoll(request)}`
	},
	reroll: {
		label: "Reroll",
		command: "!deathsave reroll",
		rollNote: "A new d20 takes its place, as with Inspiration or Lucky",
		help: "Rolls the d20 of a failed save or check again, as with Inspiration or Lucky",
		undoName: "the reroll",
		describeRequest: (request) => `reroll ${describeRoll(request)}${describeGivenDie(request)}`
	},
	"use-roll": {
		label: "Use this roll",
		command: "!deathsave use",
		undoName: "the second roll",
		describeRequest: (request) => `use the ${getRollTotal(request.roll)} from chat in place of ${describeRoll(request)}`
	},
	"late-roll": {
		label: "Roll it now",
		command: "!deathsave late",
		rollNote: "It counts from when it was due. For a real die, type !deathsave late --roll and its face",
		help: "Makes a save or check that was never rolled. It counts from when it was due",
		undoName: "the late roll",
		describeRequest: (request) => `make the ${ROLL_TYPE_LABELS[getRollType(unpackCreature(request.entry.before))].name} that ${request.name} never rolled${describeGivenDie(request)}`
	},
	"same-roll": {
		label: "That was the same roll",
		command: "!deathsave same",
		help: "Counts a roll and the box that the player ticked for it as one",
		undoName: "counting the tick and the roll as one",
		describeRequest: ({ name }) => `count ${name}'s tick and the roll as one`
	}
};

// src/cards/view-models.ts
var formatTargetFlag = ({ id }) => `--ids ${id}`;

// src/cards/shield.ts
var renderShieldButton = (view) => renderButton("Shield", `!hk shield ${formatTargetFlag(view)}`);
var renderGiveShieldButtons = (view) => ["metal", "wood"].map(
	(material) => renderButton(
		`Give a ${material} shield`,
		`!shieldblock equip ${material} ${formatTargetFlag(view)}`
	)
);
var describeRenamedShield = (name, { hp, maxHp, dr, material }) => `${name}'s shield now has ${hp}/${maxHp} HP, DR ${dr} (${material}).`;
function renderShieldEditButtons(view, { material, dr, hp, maxHp, tool }) {
	const targetFlag = formatTargetFlag(view);
	const statFlags = html`--dr ${renderRollQuery("Damage Reduction", String(dr))} --hp ${renderRollQuery("Maximum HP", String(maxHp))}`;
	return [
		renderGmButton(
			"Set HP",
			html`!hk set shield-hp ${renderRollQuery("The shield's HP", String(hp))} ${targetFlag}`
		),
		renderGmButton(
			"Set numbers",
			html`!shieldblock equip ${material} ${statFlags} ${tool && `--tool ${tool.replace(/[^\p{L}' ]/gu, "")} `}${targetFlag}`
		),
		renderGmButton(
			"New shield",
			html`!shieldblock equip ${renderRollQuery("Material", "metal", "wood")} ${targetFlag}`
		)
	];
}
function renderShieldPanel(view, restRepair, { isGm: isGm2 }) {
	const { shield, offersMuted } = view.creature;
	const renderFrame = (...body) => renderPanel(view.name, body, "plain", "Shield");
	if (!shield)
		return renderFrame(
			renderLine("Has no shield in hand."),
			isGm2 && renderButtonRow(renderGiveShieldButtons(view))
		);
	const { material, hp, maxHp, dr } = shield;
	return renderFrame(
		renderLine([
			renderBold(`${hp}/${maxHp} HP, DR ${dr}`),
			material !== "other" && ` (${material})`,
			hp === 0 && ": destroyed"
		]),
		renderLine(
			typeof restRepair === "number" ? `Each rest mends ${restRepair} HP.` : `A rest does not mend it, since ${describeShieldRepairViolation(restRepair, shield.tool)}.`
		),
		hp < maxHp && renderLine(
			`Repair makes it whole, as a smith or Mending does.${isGm2 ? "" : " It asks the GM."}`
		),
		offersMuted && renderLine("Offers to block are muted. Click Mute offers again to get them back."),
		renderButtonRow(
			hp < maxHp && renderButton("Repair", `!shieldblock repair whole ${formatTargetFlag(view)}`, {
				isPrimary: true
			}),
			renderButton("Mute offers", `!shieldblock mute ${formatTargetFlag(view)}`),
			isGm2 && renderShieldEditButtons(view, shield)
		)
	);
}
function describeShieldRepairViolation(violation, tool) {
	if (violation === "destroyed") return "it is destroyed";
	const proficiency = violation === "no-shield-proficiency" ? "shields" : tool;
	return `that takes proficiency with ${proficiency || "a tool that the GM names"}`;
}

// src/cards/buttons.ts
var renderUndoButton = (undoGroupIds) => renderGmButton("Undo", `!hk undo --change ${undoGroupIds.join()}`);
var renderBackButton = (turnId) => renderGmButton("That was Back", `!hk turn back --change ${turnId}`);
var renderFixButton = (view) => renderButton("Fix", `!hk fix ${formatTargetFlag(view)}`);
function renderAmendmentButton(view, { id, entryId, suggestedAnswer }, label = AMENDMENT_TEXTS[id].label, { isPrimary = false, flags = "" } = {}) {
	const { command, query } = AMENDMENT_TEXTS[id];
	const [commandPrefix, commandSuffix] = command.split(" #");
	const question = query ?? (suggestedAnswer ? "The whole damage of that hit" : void 0);
	const defaultAnswers = suggestedAnswer ? [String(suggestedAnswer)] : [];
	const queryArgument = !!question && [" ", renderRollQuery(question, ...defaultAnswers)];
	const hitFlag = !!entryId && `--hit ${entryId} `;
	return renderButton(
		label,
		html`${commandPrefix}${queryArgument}${commandSuffix} ${flags}${hitFlag}${formatTargetFlag(view)}`,
		{ isPrimary }
	);
}
function renderRollButtons(view) {
	const renderCommand = (flags) => html`!deathsave ${flags}${formatTargetFlag(view)}`;
	const { name } = ROLL_TYPE_LABELS[getRollType(view.creature)];
	return [
		renderButton(`Roll ${name}`, renderCommand(""), { isPrimary: true }),
		html`<br>`,
		renderButton("Advantage", renderCommand("--adv ")),
		renderButton("Disadvantage", renderCommand("--dis ")),
		renderButton("With a bonus", renderCommand(html`--bonus ${BONUS_QUERY} `)),
		renderButton(
			"Real die",
			renderCommand(html`--roll ${renderRollQuery("The face of your d20, without any bonus")} `)
		)
	];
}
function renderConditionButtons(view) {
	const { creature } = view;
	const targetFlag = formatTargetFlag(view);
	const isDying = hasCondition(creature, "dying");
	const passAwayCommand = html`!deathsave passaway ${renderRollQuery("Pass away for good", "Yes", "No")} ${targetFlag}`;
	return [
		isDying && renderButton("Medicine", `!deathsave medicine ${view.id}`),
		hasCondition(creature, "spent", "fading") && renderButton("Pass away", passAwayCommand, { isPrimary: true }),
		isDying && renderGmButton("Stabilize", `!deathsave stabilize ${targetFlag}`),
		isRollDue(creature) && renderGmButton("Roll for them", `!deathsave ${targetFlag}`),
		creature.unrevealed && renderGmButton("Reveal", `!deathsave reveal ${targetFlag}`),
		hasCondition(creature, "dead") && !creature.hadLastStand && renderGmButton("Resurrect", `!deathsave resurrect ${targetFlag}`)
	];
}
var renderHitDiceButton = (view, { includesName = false } = {}) => isAwaitingHitDice(view.creature) && renderButton(
	includesName ? `${view.name} spent Hit Dice` : "Spent Hit Dice",
	`!hk hit-dice ${formatTargetFlag(view)}`,
	{ isPrimary: true }
);
var renderNextTurnButton = (view) => renderGmButton("Next turn", `!hk turn --next ${formatTargetFlag(view)}`);
function renderAdvanceTimeButtons(view, { isController }) {
	const { creature, hasTrackerTurns: hasTrackerTurns2 } = view;
	const awaitsTurn = !isRollDue(creature) && (needsTurnsToResolve(creature) || hasCondition(creature, "waking", "spent"));
	return [
		isController && hasCondition(creature, "downed") && !isRollDue(creature) && renderButton("Short rest", `!hk rest short ${formatTargetFlag(view)}`),
		awaitsTurn && !hasTrackerTurns2 && renderNextTurnButton(view),
		isHero(creature) && hasCondition(creature, "dying") && renderGmButton("Play it out", `!deathsave playout ${formatTargetFlag(view)}`),
		hasCondition(creature, "stable", "fading") && renderGmButton("Pass time", html`!hk time ${DURATION_QUERY} ${formatTargetFlag(view)}`)
	];
}
function renderEventValueButtons(event, targetFlag) {
	if (event.type === "boxes-reverted") {
		const { successes, failures } = event.boxes;
		const command = `!hk boxes ${successes} ${failures} ${targetFlag}`;
		return [renderButton("Accept", command, { isPrimary: true })];
	}
	if (event.type !== "ambiguous-edit" && event.type !== "ambiguous-healing") return [];
	const renderCorrectCommand = (correction) => html`!hk correct ${correction} --hit ${event.entryId} ${targetFlag}`;
	const renderSetHpButton = (hp) => renderButton(`Make it ${hp} HP`, renderCorrectCommand(hp));
	if (event.type === "ambiguous-edit") return [renderSetHpButton(event.otherHp)];
	const healingFlag = html`--healing ${renderRollQuery("Healing", String(event.maxHp))}`;
	return [
		renderSetHpButton(event.from + event.maxHp),
		renderButton("Give the healing", renderCorrectCommand(healingFlag))
	];
}
function renderEventFollowUpButtons(view, events, { isSharedCard = false } = {}) {
	const { creature } = view;
	const targetFlag = formatTargetFlag(view);
	const hasAnyEvent = (...types) => hasEvent(events, ...types);
	const needsManualTurn = !view.hasTrackerTurns && (needsTurnsToResolve(creature) || hasCondition(creature, "spent")) && !isRollDue(creature) && hasAnyEvent("knocked-down", "unconscious", "last-stand", "spent", "undone");
	return [
		hasAnyEvent("hit-of-unknown-size") && renderButton("Give the damage", html`!hk damage ${renderRollQuery("Damage")} ${targetFlag}`, {
			isPrimary: true
		}),
		hasAnyEvent("shield-destroyed") && renderShieldButton(view),
		hasAnyEvent("needs-hit-dice") && renderHitDiceButton(view, { includesName: isSharedCard }),
		hasAnyEvent("allowed") && renderButton("Roll initiative", `!hk init ${targetFlag}`, { isPrimary: true }),
		...events.flatMap((event) => renderEventValueButtons(event, targetFlag)),
		(needsManualTurn || hasAnyEvent("no-tracker", "still-dying")) && renderNextTurnButton(view)
	];
}

// src/cards/prompts.ts
function renderQuestionPanel(title, text, label, command) {
	return renderPanel(title, [
		renderLine(text),
		renderButtonRow(renderButton(label, command, { isPrimary: true }))
	]);
}
var renderNamedWhisper = ({ name }, ...text) => renderPanelBody([renderBold(name), text]);
function renderRollPrompt(view) {
	const { creature, settings } = view;
	const warning = hasSecretSaves(creature, settings) && renderSmallText(
		hasBlindSaves(creature, settings) ? "Only the GM sees what these buttons roll." : PUBLIC_SHEET_ROLL_WARNING
	);
	const body = [renderButtonRow(renderRollButtons(view)), warning];
	return renderPanel(view.name, body, "plain", "Your roll");
}
var renderUseRollButton = (view, flags) => renderButton("Use this roll", `!deathsave use ${flags} ${formatTargetFlag(view)}`, {
	isPrimary: true
});
function renderSecondRollPrompt(view, entryId, pendingRollId, roll) {
	const text = ` has rolled already. With Inspiration or Lucky, this ${getRollTotal(roll)} can take that roll's place. `;
	return renderNamedWhisper(
		view,
		text,
		renderUseRollButton(view, `--hit ${entryId} --sheet ${pendingRollId}`)
	);
}
function renderOvertakenRollPrompt(view, entryId, pendingRollId, roll) {
	const { name } = ROLL_TYPE_LABELS[getRollType(view.creature)];
	return renderNamedWhisper(
		view,
		` never rolled the ${name} that was due. Was that ${getRollTotal(roll)} for it? `,
		renderUseRollButton(view, `--hit ${entryId} --sheet ${pendingRollId}`)
	);
}
function renderPlainRollPrompt(view, pendingRollId, roll) {
	const { name } = ROLL_TYPE_LABELS[getRollType(view.creature)];
	const text = ` has a ${name} due. Was that ${getRollTotal(roll)} for it? `;
	const bonusNote = roll.bonus === 0 && "The sheet's bonus will be added. ";
	return renderNamedWhisper(
		view,
		text,
		bonusNote,
		renderUseRollButton(view, `--sheet ${pendingRollId}`)
	);
}
function renderBlockPrompt(view, preview) {
	const { hit, blockEvent, preventsKnockDown, destroysShield: destroys } = preview;
	const { amount, isLowerBound } = hit.action;
	const effects = [preventsKnockDown && "keeps you up", destroys && "destroys the shield"].filter(
		Boolean
	);
	const outcome = [
		`: DR stops ${blockEvent.dr}, you take ${blockEvent.taken}, the shield ${blockEvent.shield}. `,
		effects.length > 0 && renderBold(`It ${effects.join(" and ")}. `)
	];
	const text = `, hit for ${isLowerBound ? "at least " : ""}${amount}. If it was an attack, you can block`;
	const blockOption = {
		id: "block",
		entryId: hit.id,
		suggestedAnswer: isLowerBound ? amount : void 0
	};
	return renderNamedWhisper(
		view,
		text,
		isLowerBound ? ". " : outcome,
		renderAmendmentButton(view, blockOption, void 0, { isPrimary: true })
	);
}
function renderDamagePrompt(view, { id, action }) {
	const option = { id: "wrong-number", entryId: id, suggestedAnswer: action.amount };
	const text = action.typed ? ": the HP went to 0, which hides the size of the hit. How much was it in all? " : ": the temporary HP went to 0. If that was a hit, how much was it in all? ";
	return renderNamedWhisper(
		view,
		text,
		renderAmendmentButton(view, option, "Give the damage", { isPrimary: true, flags: "--whole " })
	);
}
var renderFullDamagePrompt = (view, id, entryId, minDamage) => [
	`The hit of ${minDamage} on ${view.name} stopped at 0, and may have been larger. This asks for the whole damage: `,
	renderAmendmentButton(view, { id, entryId, suggestedAnswer: minDamage }, void 0, {
		isPrimary: true
	})
];
var renderEarlierHitPrompt = (view, { id, action }) => [
	`${view.name}'s temporary HP has gone to 0 since the hit of ${action.amount}. To block a hit that took it, put it back, and type !shieldblock with the damage. `,
	renderAmendmentButton(view, { id: "block", entryId: id }, `Block the hit of ${action.amount}`)
];
var renderUseBarHint = (view) => renderNamedWhisper(
	view,
	": while the sheet shows 0 HP, its Damage box does nothing. Type further damage into the token's bar."
);
var renderLongRestPrompt = (hero) => renderPanelBody([
	renderBold(hero.name),
	" is at full HP, and still carries failures. If that was a long rest, click to clear them. ",
	renderButton("Long rest", `!hk rest long ${formatTargetFlag(hero)}`)
]);
function renderNewShieldPrompt(view, maxHp) {
	const text = "A destroyed shield was equipped again on the sheet. Is it a new one?";
	return renderQuestionPanel(
		view.name,
		text,
		"Yes, a new shield",
		`!hk set shield-hp ${maxHp} ${formatTargetFlag(view)}`
	);
}
function renderDeathSavesPrompt(view) {
	const text = "This player's NPC counts as a monster, and so is dead at 0 HP.";
	return renderQuestionPanel(
		view.name,
		text,
		"Make death saves",
		`!deathsave hero ${formatTargetFlag(view)}`
	);
}
function renderMedicinePrompt(helper, patients, rollTotal, pendingRollId, { isSecondDie }) {
	if (rollTotal < MEDICINE_DC)
		return renderNamedWhisper(
			helper,
			`: Medicine ${rollTotal} misses the DC ${MEDICINE_DC} to stabilize.`
		);
	const buttons = patients.map(
		({ id, name }) => renderButton(
			`Stabilize ${name}`,
			`!deathsave medicine ${id} --sheet ${pendingRollId} ${formatTargetFlag(helper)}`,
			{ isPrimary: true }
		)
	);
	const advantageNote = isSecondDie && "the first d20 misses. If it had advantage, ";
	return renderNamedWhisper(
		helper,
		": ",
		advantageNote,
		`Medicine ${rollTotal} is enough to stabilize. `,
		buttons
	);
}
var formatNames = (creatures) => creatures.map(({ name }) => name).join(", ");
var formatIds = (creatures) => creatures.map(({ id }) => id).join(" ");
function renderPlayOutPrompt(dyingHeroes) {
	const text = `Still down: ${formatNames(dyingHeroes)}. If nobody helps, their turns can be played at once.`;
	return renderPanel("Anyone left to help?", [
		renderLine(text),
		renderButtonRow(
			renderButton("Play it out", `!deathsave playout --ids ${formatIds(dyingHeroes)}`, {
				isPrimary: true
			}),
			renderButton("Next turn", `!hk turn --next --ids ${formatIds(dyingHeroes)}`)
		)
	]);
}
function renderBleedOutConfirmation(dyingHeroes) {
	const text = `Nothing but help stops the bleeding, so ${formatNames(dyingHeroes)} will die. Only a Constitution check that is not yet rolled could change that.`;
	const command = `!deathsave playout --confirm --ids ${formatIds(dyingHeroes)}`;
	return renderQuestionPanel("Play it out?", text, "Bleed to death", command);
}
function renderExistingRowsNote(keptRollNames, { hasOldRows }) {
	return [
		keptRollNames.length > 0 && renderLine(`Rolled already, and that roll stands: ${keptRollNames.join(", ")}.`),
		renderButtonRow(hasOldRows && renderGmButton("Remove old rows", "!hk init tidy"))
	].filter(Boolean);
}
function renderMissingRowsPrompt(heroes, { offersRoll }) {
	const text = `No row in the tracker, and so no turns: ${formatNames(heroes)}.`;
	if (!offersRoll) return renderPanel("Initiative", renderLine(text));
	const command = `!hk init --first --ids ${formatIds(heroes)}`;
	return renderQuestionPanel("Initiative", text, "Roll for them", command);
}
var renderInitiativeCall = (existingRowsNote) => renderPanel("Initiative", [
	renderLine("Click here, or roll Perception on your sheet."),
	renderButtonRow(renderButton("Roll initiative", "!hk init --first", { isPrimary: true })),
	existingRowsNote
]);
var renderCountItButton = (view, pendingRollId) => renderButton("Count it", `!deathsave count --sheet ${pendingRollId} ${formatTargetFlag(view)}`);

// src/state/settings.ts
var getSettings = () => storedState.settings;
var getUnlinkedHpBar = () => Number(storedState.settings["hp-bar"]);
function replaceSettings(settings) {
	storedState.settings = settings;
}
var getGameMetadata = () => storedState.metadata;
function updateGameMetadata(changes) {
	storedState.metadata = { ...storedState.metadata, ...changes };
}
function markNpcPrompted(characterId) {
	const { promptedNpcIds = [] } = getGameMetadata();
	updateGameMetadata({ promptedNpcIds: [...new Set([...promptedNpcIds, characterId])] });
	return !promptedNpcIds.includes(characterId);
}

// src/rules/amendments/amendment.ts
function requireFound(value, violation) {
	if (!value) throw new RuleViolationError(violation);
	return value;
}
function planEntryReplacement(historyWindow, entry, replacedFields, ...leadingEvents) {
	return {
		initialCreature: unpackCreature(entry.before),
		pendingEntries: [
			{ ...entry, ...replacedFields },
			...historyWindow.getPendingEntriesAfter(entry)
		],
		leadingEvents
	};
}
function findEntryOrLatest(entries, id) {
	return getLast(entries.filter((entry) => entry.id === (id ?? entry.id)));
}

// src/rules/amendments/hits.ts
function planHitChange(historyWindow, hit, actionFields, ...leadingEvents) {
	return planEntryReplacement(
		historyWindow,
		hit,
		{ action: { ...hit.action, ...actionFields } },
		...leadingEvents
	);
}
var getResizedHitFields = (amount) => amount === void 0 ? {} : { amount, isLowerBound: false };
var isHalvedOrResisted = ({ isHalved, block }) => Boolean(isHalved || block?.resist);
var findHit = ({ historyWindow }, id) => requireFound(findEntryOrLatest(historyWindow.hits, id), { reason: "no-recent-hit" });
function findKnockDownHit({ historyWindow }, id) {
	const hits = historyWindow.hits.filter(
		(hit) => historyWindow.isKnockDown(hit) || hit.action.survival
	);
	return requireFound(findEntryOrLatest(hits, id), { reason: "no-recent-knock-down" });
}
function findSurvivableHit(context, survival, id) {
	const hit = findKnockDownHit(context, id);
	if (hit.action.survival !== survival) return hit;
	throw new RuleViolationError({
		reason: survival === "stay-up" ? "already-stayed-up" : "already-knocked-out"
	});
}
var stayUpAmendment = {
	requiredRole: "controller",
	findEntry: (context, id) => findSurvivableHit(context, "stay-up", id),
	planReplay: ({ historyWindow }, hit) => planHitChange(historyWindow, hit, { survival: "stay-up" })
};
var knockOutAmendment = {
	requiredRole: "GM",
	findEntry(context, id) {
		const hit = findSurvivableHit(context, "knock-out", id);
		if (hasCondition(unpackCreature(hit.before), "up", "waking")) return hit;
		throw new RuleViolationError({ reason: "knock-out-in-last-stand" });
	},
	planReplay: ({ historyWindow }, hit) => planHitChange(historyWindow, hit, { survival: "knock-out" })
};
var criticalHitAmendment = {
	requiredFeature: "countsCriticals",
	requiredRole: "GM",
	findEntry({ historyWindow }, id) {
		const { creature } = historyWindow.record;
		const hit = findEntryOrLatest(historyWindow.hits, id);
		const isStale = hasCondition(creature, "up") && hit?.epochId !== historyWindow.currentEpochId;
		const isApplicable = getDeathRule(creature).saves?.countsCriticals && !isStale;
		if (!hit || !isApplicable || !hasCondition(unpackCreature(hit.before), "dying", "stable"))
			throw new RuleViolationError({ reason: "no-hit-at-zero" });
		if (hit.action.critical) throw new RuleViolationError({ reason: "already-critical" });
		return hit;
	},
	planReplay: ({ historyWindow }, hit) => planHitChange(historyWindow, hit, { critical: true }),
	isOfferedWith: (events) => hasEvent(events, "hit-at-zero")
};
var wrongNumberAmendment = {
	parameter: "damage",
	requiredRole: "controller",
	findEntry: findHit,
	planReplay({ historyWindow }, hit, { damage: amount }) {
		const { isLowerBound, isPartlyHalved, typed, block, ...retainedFields } = hit.action;
		if (amount === retainedFields.amount && !isLowerBound && !isPartlyHalved)
			throw new RuleViolationError({ reason: "same-damage", amount });
		const action = {
			...retainedFields,
			amount,
			block: amount > 0 ? block : void 0,
			typed: typed && { from: typed.from, to: typed.from - amount }
		};
		const leadingEvents = [{ type: "wrong-number", amount }];
		if (retainedFields.isHalved && amount > 0) leadingEvents.push({ type: "halved", amount });
		return {
			...planEntryReplacement(historyWindow, hit, { action }, ...leadingEvents),
			wasTypo: true
		};
	}
};
var halfDamageAmendment = {
	requiredRole: "controller",
	needsFullDamage: true,
	findEntry(context, id) {
		const hit = findHit(context, id);
		const { amount, isPartlyHalved } = hit.action;
		if (isPartlyHalved) throw new RuleViolationError({ reason: "partly-halved" });
		if (isHalvedOrResisted(hit.action)) throw new RuleViolationError({ reason: "already-halved" });
		if (amount === 0) throw new RuleViolationError({ reason: "no-damage-to-halve" });
		return hit;
	},
	planReplay({ historyWindow }, hit, { damage }) {
		const amount = damage ?? hit.action.amount;
		return planHitChange(
			historyWindow,
			hit,
			{ isHalved: true, ...getResizedHitFields(damage) },
			{ type: "halved", amount }
		);
	}
};
function findPrecedingHit(historyWindow, second) {
	const first = getLast(
		historyWindow.entries.filter((entry) => isDamageOrHealing(entry) && entry.id < second.id)
	);
	return first && isHitEntry(first) && first.epochId === second.epochId ? first : void 0;
}
function mergeDamageActions(first, second) {
	const block = first.block ?? second.block;
	const hasSameHalving = isHalvedOrResisted(first) === isHalvedOrResisted(second) && !first.isPartlyHalved && !second.isPartlyHalved;
	if (block && !hasSameHalving) throw new RuleViolationError({ reason: "incompatible-hits" });
	const amountFields = hasSameHalving ? { amount: first.amount + second.amount, isHalved: isHalvedOrResisted(first) } : { amount: getUnblockedDamage(first) + getUnblockedDamage(second), isPartlyHalved: true };
	return {
		type: "damage",
		...amountFields,
		critical: first.critical || second.critical,
		block,
		survival: first.survival ?? second.survival,
		hadRested: first.hadRested || second.hadRested,
		isLowerBound: first.isLowerBound || second.isLowerBound
	};
}
var sameAttackAmendment = {
	requiredRole: "controller",
	findEntry({ historyWindow }, id) {
		const second = findEntryOrLatest(historyWindow.hits, id);
		if (second && findPrecedingHit(historyWindow, second)) return second;
		throw new RuleViolationError({ reason: "no-consecutive-hits" });
	},
	planReplay({ historyWindow }, second) {
		const first = findPrecedingHit(historyWindow, second);
		const action = mergeDamageActions(first.action, second.action);
		const mergedFields = {
			action,
			rolls: [...first.rolls ?? [], ...second.rolls ?? []],
			dice: [...first.dice, ...second.dice]
		};
		const plan = planEntryReplacement(historyWindow, first, mergedFields, {
			type: "same-attack",
			amount: action.amount
		});
		return {
			...plan,
			pendingEntries: plan.pendingEntries.filter(({ id }) => id !== second.id)
		};
	}
};
var alreadySubtractedAmendment = {
	requiredRole: "controller",
	findEntry({ historyWindow }, id) {
		const wasAbsorbed = (hit2) => !!hit2.action.typed && !hit2.action.includesTempHp && historyWindow.getCreatureAfter(hit2).tempHp < unpackCreature(hit2.before).tempHp;
		const hit = findEntryOrLatest(historyWindow.hits.filter(wasAbsorbed), id);
		return requireFound(hit, { reason: "no-absorbed-hit" });
	},
	planReplay({ historyWindow }, hit) {
		const amount = hit.action.amount + unpackCreature(hit.before).tempHp;
		return planHitChange(
			historyWindow,
			hit,
			{ amount, includesTempHp: true },
			{ type: "subtracted" }
		);
	},
	isOfferedWith: (events, historyWindow, hit) => hasEvent(events, "absorbed") && hit === getLast(historyWindow.hits)
};
var makeHeroAmendment = {
	requiredRole: "GM",
	findEntry(context, id) {
		const { creature } = context.historyWindow.record;
		if (isHero(creature) || creature.hp > 0)
			throw new RuleViolationError({ reason: "no-monster-at-zero" });
		return findKnockDownHit(context, id);
	},
	planReplay({ historyWindow }, hit) {
		const plan = planEntryReplacement(
			historyWindow,
			hit,
			{},
			{ type: "set", field: "role", value: "hero" }
		);
		return { ...plan, initialCreature: { ...plan.initialCreature, role: "hero" } };
	}
};

// src/rules/amendments/block.ts
function getCreatureAtHit({ record: record2 }, hit) {
	const before = unpackCreature(hit.before);
	return {
		...before,
		shield: before.shield ?? record2.creature.shield,
		hasShieldProficiency: record2.creature.hasShieldProficiency
	};
}
var REACTION_RESTORING_ACTION_TYPES = ["start-turn", "end-combat"];
function hasBlockedSince(historyWindow, hit) {
	const nextReactionEntry = historyWindow.getEntriesAfter(hit).find(
		({ action }) => REACTION_RESTORING_ACTION_TYPES.includes(action.type) || action.type === "damage" && action.block
	);
	return !!nextReactionEntry && isHitEntry(nextReactionEntry);
}
var createBlockAmendment = ({ resist }) => ({
	requiredRole: "controller",
	mayRevive: true,
	needsFullDamage: true,
	findEntry({ historyWindow, settings }, id) {
		if (settings["shield-block"] === "off")
			throw new RuleViolationError({ reason: "shield-block-off" });
		const hit = requireFound(findEntryOrLatest(historyWindow.unbounded.hits, id), {
			reason: "no-hit-to-block"
		});
		if (hit.action.block) throw new RuleViolationError({ reason: "already-blocked" });
		if (hit.action.isPartlyHalved) throw new RuleViolationError({ reason: "partly-halved" });
		return hit;
	},
	planReplay({ historyWindow: boundedWindow, gear }, hit, { damage, forced = false }) {
		const historyWindow = boundedWindow.unbounded;
		const initialCreature = getCreatureAtHit(historyWindow, hit);
		if (!initialCreature.shield) throw new RuleViolationError({ reason: "not-wielding-shield" });
		const spendsReaction = !hit.isOutOfCombat;
		const block = { resist, spendsReaction, forced };
		const hadEffects = historyWindow.record.creature.condition.kind !== initialCreature.condition.kind || historyWindow.isKnockDown(hit);
		const leadingEvents = hadEffects ? [{ type: "replayed" }] : [];
		const plan = planHitChange(
			historyWindow,
			hit,
			{ block, ...getResizedHitFields(damage) },
			...leadingEvents
		);
		const hasReaction = initialCreature.hasReaction && !hasBlockedSince(historyWindow, hit);
		return {
			...plan,
			initialCreature,
			// `initialCreature` already has the shield, and replaying "equip" would reset its damage.
			pendingEntries: plan.pendingEntries.filter(
				({ action }) => hit.before.shield || action.type !== "equip"
			),
			overridableViolation: boundedWindow.entries.includes(hit) ? findBlockViolation({ ...initialCreature, hasReaction }, gear, {
				requiresReaction: spendsReaction
			}) : { reason: "hit-too-old", amount: hit.action.amount }
		};
	}
});
var shieldBlockAmendment = createBlockAmendment({ resist: false });
var resistedBlockAmendment = {
	...createBlockAmendment({ resist: true }),
	parameter: "damage"
};

// src/rules/amendments/corrections.ts
var FIRST_AID_ACTION_TYPES = ["boxes", "medicine", "stabilize"];
var isResurrection = ({ action }) => action.type === "resurrect";
function wasTypedHpRefused({ action, before, isRejected }) {
	const { maxHp } = unpackCreature(before);
	const isCappable = action.type === "heal" && !action.isOverheal && maxHp > 0;
	return !!isRejected || isCappable && (action.typed?.to ?? 0) > maxHp;
}
function getEnteredHp(entry) {
	const { action, before } = entry;
	return action.type === "heal" && unpackCreature(before).hp + action.amount === 1 ? 1 : getTypedHp(entry);
}
function isCorrectionOfHit(historyWindow, hit, entry, previousAttempt) {
	if (getEnteredHp(entry) === void 0) return false;
	const isSameEpoch = entry.epochId === (previousAttempt ?? entry).epochId;
	if (!isHitEntry(entry)) return isSameEpoch || isResurrection(previousAttempt);
	const wasRefilled = entry.before.hadLastStand && !hit.before.hadLastStand;
	return isSameEpoch && !entry.action.block && !historyWindow.isKnockDown(entry) && !!(previousAttempt ?? wasRefilled);
}
function findCorrectingEntries(historyWindow, hit) {
	if (hit.action.block) return [];
	const corrections = [];
	for (const entry of historyWindow.getEntriesAfter(hit)) {
		if (isDeathSaveEntry(entry) || FIRST_AID_ACTION_TYPES.includes(entry.action.type)) break;
		if (!isDamageOrHealing(entry) && !isResurrection(entry)) continue;
		const isCorrection = isResurrection(entry) ? hasCondition(historyWindow.getCreatureAfter(hit), "dead") : isCorrectionOfHit(historyWindow, hit, entry, getLast(corrections));
		if (!isCorrection) break;
		corrections.push(entry);
		if (!wasTypedHpRefused(entry) && !isResurrection(entry)) break;
	}
	return corrections;
}
var isCorrectedInSameEpoch = (historyWindow, hit) => findCorrectingEntries(historyWindow, hit)[0]?.epochId === hit.epochId;
function findRetypedHp(historyWindow, entry) {
	const edits = isHitEntry(entry) ? findCorrectingEntries(historyWindow, entry) : [];
	const resurrectionHpValues = edits.flatMap(
		({ action }) => action.type === "resurrect" ? action.hp : []
	);
	return getLast([...resurrectionHpValues, ...edits.flatMap((edit) => getEnteredHp(edit) ?? [])]);
}
function planHpCorrection({ historyWindow, settings }, edit, hp, omittedEntries) {
	const before = unpackCreature(edit.before);
	const wasKnockDown = isHitEntry(edit) && historyWindow.isKnockDown(edit);
	let action = convertHpEditToAction(
		wasKnockDown ? { ...before, maxHp: 0 } : before,
		{ from: before.hp, to: hp },
		// A Polymorph may have lowered `maxHp` at that time. The command checks the current one.
		{ allowsOverheal: true }
	);
	if (action.type === "damage" && before.tempHp > 0 && settings["temp-hp"] === "on")
		action = { ...action, amount: action.amount + before.tempHp, includesTempHp: true };
	if (action.type === "damage" && isHitEntry(edit)) action.hadRested = edit.action.hadRested;
	const leadingEvents = [{ type: "corrected", from: before.hp, to: hp }];
	if (hp > 0 && wasKnockDown && isHero(before)) leadingEvents.push({ type: "never-down" });
	const replayPlan = planEntryReplacement(historyWindow, edit, { action }, ...leadingEvents);
	const pendingEntries = replayPlan.pendingEntries.filter(
		(pendingEntry) => !omittedEntries.some(({ id }) => id === pendingEntry.id)
	);
	return { ...replayPlan, pendingEntries, wasTypo: true };
}
var correctHpAmendment = {
	parameter: "hp",
	getDefaultArgument(historyWindow, entry) {
		if (!isHitEntry(entry) || !historyWindow.isKnockDown(entry)) return void 0;
		const retypedHp = findRetypedHp(historyWindow, entry) ?? 0;
		return retypedHp > 0 ? retypedHp : void 0;
	},
	requiredRole: "controller",
	findEntry({ historyWindow }, id) {
		const edits = historyWindow.entries.filter(isDamageOrHealing);
		const targetEdit = requireFound(findEntryOrLatest(edits, id), { reason: "no-recent-edit" });
		const isTypo = (hit) => isCorrectedInSameEpoch(historyWindow, hit) && findCorrectingEntries(historyWindow, hit).includes(targetEdit);
		const mistypedHits = id ? [] : historyWindow.hits.filter(isTypo);
		return mistypedHits.find((hit) => historyWindow.isKnockDown(hit)) ?? getLast(mistypedHits) ?? targetEdit;
	},
	planReplay(context, edit, { hp }) {
		const { historyWindow } = context;
		const isTypo = isHitEntry(edit) && (historyWindow.isKnockDown(edit) || isCorrectedInSameEpoch(historyWindow, edit));
		const omittedEntries = isTypo ? findCorrectingEntries(historyWindow, edit) : [];
		return planHpCorrection(context, edit, hp, omittedEntries);
	},
	// When a feature leaves a hero at 1 HP instead of 0, players enter the hit and then type 1.
	isOfferedWith: (events, historyWindow, entry) => hasEvent(events, "got-up", "healed") && findRetypedHp(historyWindow, entry) === 1 && getLast(findCorrectingEntries(historyWindow, entry)) === getLast(historyWindow.entries)
};

// src/rules/history/roll-timing.ts
var wasRollDueBefore = ({ before }) => isRollDue(unpackCreature(before));
var assignsValues = (action) => action.type === "sync-values" ? action.hp !== void 0 : ["set", "sync-shared", "sync-after-outage"].includes(action.type);
var continuesDueRoll = (entry) => !!entry.isSkipped || wasRollDueBefore(entry) && !assignsValues(entry.action) && !replacesDueSave(unpackCreature(entry.before), entry.action);
function getPrecedingEntriesWhileDue(entries, index) {
	let firstIndex = index;
	while (firstIndex > 0 && continuesDueRoll(entries[firstIndex - 1])) firstIndex--;
	return entries.slice(firstIndex, index);
}
var findInsertionPoint = (candidates, entries) => candidates.find((candidate) => !entries.some(({ id }) => id === candidate.id - 1));
var getFirstRoll = ({ action, rolls }) => action.type === "roll" ? action.roll : rolls?.[0];
function moveLateRoll(replayedEntries, pendingEntries) {
	for (const [index, { id, action, before, rolls, isSkipped }] of replayedEntries.entries()) {
		const hasRoll = action.type === "roll" || !!rolls?.length;
		if (!hasRoll || isSkipped || !isRollDueAtOnce(unpackCreature(before))) continue;
		const candidates = getPrecedingEntriesWhileDue(replayedEntries, index).filter(
			(entry) => entry !== replayedEntries[0] && !entry.isSkipped && entry.action.type !== "end-turn"
		);
		const next = findInsertionPoint(candidates, pendingEntries);
		const rollEntry = pendingEntries.find((entry) => entry.id === id);
		const roll = rollEntry && getFirstRoll(rollEntry);
		if (!next || !roll) continue;
		const movedEntry = {
			id: next.id - 1,
			epochId: next.epochId,
			before: next.before,
			action: { type: "roll", rollType: getRollType(unpackCreature(before)), roll },
			dice: action.type === "roll" ? rollEntry.dice : []
		};
		const remainder = action.type === "roll" ? [] : [{ ...rollEntry, rolls: rollEntry.rolls.slice(1) }];
		return [
			...pendingEntries.filter((entry) => entry !== rollEntry),
			movedEntry,
			...remainder
		].sort((left, right) => left.id - right.id);
	}
	return void 0;
}

// src/rules/amendments/late-rolls.ts
function overtookRoll(historyWindow, entry) {
	if (entry.rolls || !wasRollDueBefore(entry)) return false;
	return isRollOvertaken(
		unpackCreature(entry.before),
		entry.action,
		historyWindow.getCreatureAfter(entry)
	);
}
function getEntriesWhileDue({ entries, record: record2 }, lastEntry) {
	const allEntries = getAllEntries(record2.history).filter(({ id }) => id >= entries[0].id);
	return [...getPrecedingEntriesWhileDue(allEntries, allEntries.indexOf(lastEntry)), lastEntry];
}
function planInsertion({ historyWindow, settings }, entriesWhileDue, action) {
	const { creature, history } = historyWindow.record;
	const allEntries = getAllEntries(history);
	const next = findInsertionPoint(entriesWhileDue, allEntries);
	if (!next) return void 0;
	const before = historyWindow.unbounded.entries.find(({ id }) => id >= next.id)?.before ?? packCreature(creature);
	const inserted = {
		id: next.id - 1,
		epochId: getLast(allEntries.filter(({ id, epochId }) => id < next.id && epochId))?.epochId ?? next.epochId,
		// A tick is relative to the boxes that the sheet shows now.
		before: action.type === "boxes" ? packCreature(creature) : before,
		action,
		dice: []
	};
	const initialCreature = unpackCreature(before);
	const leadingEvents = [];
	if (action.type === "roll" && hasBlindSaves(creature, settings))
		leadingEvents.push({ type: "rolled-blind", visibility: "player" });
	leadingEvents.push({
		type: "late-roll",
		visibility: hasSecretSaves(creature, settings) ? "private" : void 0
	});
	return {
		initialCreature,
		pendingEntries: [inserted, next, ...historyWindow.getPendingEntriesAfter(next)],
		leadingEvents
	};
}
function getEntriesSinceRollFellDue({ unbounded }) {
	const lastEntry = getLast(getAllEntries(unbounded.record.history));
	if (!lastEntry || !isRollDue(unbounded.record.creature) || !continuesDueRoll(lastEntry))
		return [];
	const entries = getEntriesWhileDue(unbounded, lastEntry);
	return entries.every(({ action }) => action.type === "end-turn") ? [] : entries;
}
function proposeDueRoll(context, action) {
	const entries = getEntriesSinceRollFellDue(context.historyWindow);
	const plan = planInsertion(context, entries, action);
	return plan && { ...plan, amendmentId: "late-roll", entry: getLast(entries) };
}
var lateRollAmendment = {
	rollsDie: true,
	requiredFeature: "saves",
	requiredRole: "controller",
	findEntry({ historyWindow }, id) {
		const entries = historyWindow.entries.filter((entry) => overtookRoll(historyWindow, entry));
		return requireFound(findEntryOrLatest(entries, id), { reason: "no-overtaken-roll" });
	},
	planReplay(context, entry, { roll, face }) {
		const rollType = getRollType(unpackCreature(entry.before));
		const die = face === void 0 ? void 0 : { face, source: "typed" };
		const action = {
			type: "roll",
			rollType,
			roll: roll ?? context.rollSave(rollType, context.rollDie, { die })
		};
		const plan = planInsertion(
			context,
			getEntriesWhileDue(context.historyWindow.unbounded, entry),
			action
		);
		return requireFound(plan, { reason: "no-overtaken-roll" });
	},
	isOfferedWith: (events) => hasEvent(events, "roll-overtaken")
};

// src/rules/amendments/rests.ts
function wasDownEarlierInCombat(historyWindow, hit) {
	return historyWindow.getEntriesSinceCombatEnd(hit).filter((entry) => isDamageOrHealing(entry) && !entry.isCombatInactive).some(
		(entry) => unpackCreature(entry.before).hp <= 0 || isHitEntry(entry) && historyWindow.isKnockDown(entry)
	);
}
var hadRestedAmendment = {
	requiredFeature: "carriesFailures",
	requiredRole: "GM",
	findEntry({ historyWindow, settings }, id) {
		const hit = findEntryOrLatest(historyWindow.knockDownHits, id);
		const before = unpackCreature(hit?.before);
		const hadCarriedFailures = !hit?.action.hadRested && !!getDeathRule(before).getCounts(before, settings).carried;
		return requireFound(hadCarriedFailures && hit, { reason: "no-carried-failures" });
	},
	planReplay: ({ historyWindow }, hit) => planHitChange(historyWindow, hit, { hadRested: true }, { type: "had-rested" }),
	isOfferedFor: (historyWindow, hit) => !wasDownEarlierInCombat(historyWindow, hit),
	isOfferedWith: (events) => hasEvent(events, "starts-with")
};
var upAtOneHpAmendment = {
	requiredFeature: "hasLastStand",
	requiredRole: "controller",
	findEntry({ historyWindow }, id) {
		const rests = historyWindow.unbounded.entries.filter(
			(entry) => entry.action.type === "rest"
		);
		const initialReports = rests.filter(({ before }) => !before.rest?.sources.includes("sheet"));
		const rest = findEntryOrLatest(initialReports.slice(-1), id);
		const isApplicable = rest?.action.sources.includes("sheet") && hasCondition(unpackCreature(rest.before), "downed");
		return requireFound(isApplicable && rest, { reason: "no-sheet-rest-while-downed" });
	},
	// With the source "request", a later Short rest click by the GM or the player is the same rest.
	planReplay: ({ historyWindow }, rest) => planEntryReplacement(historyWindow.unbounded, rest, {
		action: { ...rest.action, sources: ["request"] }
	}),
	isOfferedWith: (events) => hasEvent(events, "still-downed")
};

// src/rules/amendments/rolls.ts
var MAX_LATE_BONUS = 12;
var hasRollFailed = ({ record: record2 }, roll) => getDeathRule(record2.creature).saves?.isSuccess(roll) === false;
function findFailedRollEntry({ historyWindow }, id) {
	const rollEntries = historyWindow.entries.filter(
		(entry2) => getLastRoll(entry2) && (id || entry2.action.type !== "medicine")
	);
	const entry = findEntryOrLatest(rollEntries, id);
	const isFailure = (candidate) => candidate.action.type === "medicine" ? hasCondition(historyWindow.getCreatureAfter(candidate), "dying") : hasRollFailed(historyWindow, getLastRoll(candidate));
	return requireFound(entry && isFailure(entry) && entry, { reason: "no-failed-roll" });
}
function planRollReplacement(historyWindow, entry, roll, oldRoll = getLastRoll(entry)) {
	const { action, rolls = [] } = entry;
	const isActionRoll = "roll" in action && action.roll === oldRoll;
	const replacedFields = isActionRoll ? { action: { ...action, roll } } : { rolls: [...rolls.slice(0, -1), roll] };
	return planEntryReplacement(historyWindow, entry, replacedFields);
}
var addBonusAmendment = {
	parameter: "bonus",
	requiredFeature: "saves",
	requiredRole: "controller",
	findEntry(context, id) {
		const entry = findFailedRollEntry(context, id);
		const isDeathSave = getDeathRule(context.historyWindow.record.creature).saves?.rollType === "death-save";
		if (isDeathSave && entry.action.type !== "medicine" && getLastRoll(entry).natural === 1)
			throw new RuleViolationError({ reason: "natural-one" });
		return entry;
	},
	planReplay({ historyWindow, rollDie: rollDie2 }, entry, { bonus }) {
		const { parts = [], ...roll } = getLastRoll(entry);
		const maxBonus = Math.abs(rollFormula(rollHighestFace, bonus));
		if (maxBonus === 0) throw new RuleViolationError({ reason: "zero-bonus" });
		const previousBonusTotal = sum(
			parts.map(({ value, isLate }) => isLate ? Math.abs(value) : 0)
		);
		const part = { ...rollBonusPart(rollDie2, bonus), isLate: true };
		return {
			...planRollReplacement(historyWindow, entry, { ...roll, parts: [...parts, part] }),
			gmApprovalReason: previousBonusTotal + maxBonus > MAX_LATE_BONUS ? "bonus-above-limit" : void 0
		};
	},
	isOfferedWith: (events, _, entry) => hasEvent(events, "rolled") && !!getLastRoll(entry).unparsedModifiers
};
function planReroll(historyWindow, entry, roll, oldRoll = getLastRoll(entry)) {
	const { isReroll, whispered = roll.whispered, dc } = oldRoll;
	return {
		...planRollReplacement(
			historyWindow,
			entry,
			{ ...roll, dc, whispered, isReroll: true },
			oldRoll
		),
		gmApprovalReason: isReroll ? "second-reroll" : void 0
	};
}
var rerollAmendment = {
	rollsDie: true,
	requiredFeature: "saves",
	requiredRole: "controller",
	findEntry: findFailedRollEntry,
	planReplay({ historyWindow, rollDie: rollDie2 }, entry, { face }) {
		const oldRoll = getLastRoll(entry);
		const natural = face ?? rollDie2(20);
		const faces = [oldRoll.natural, natural];
		return planReroll(historyWindow, entry, {
			...oldRoll,
			natural,
			faces,
			unusedFace: void 0,
			source: face === void 0 ? "script" : "typed"
		});
	}
};
var useThisRollAmendment = {
	requiredRole: "controller",
	findEntry({ historyWindow }, id) {
		const entry = findEntryOrLatest(historyWindow.entries.filter(getOwnRoll), id);
		return requireFound(entry && hasRollFailed(historyWindow, getOwnRoll(entry)) && entry, {
			reason: "no-failed-roll"
		});
	},
	planReplay({ historyWindow }, entry, { roll }) {
		const secondRoll = requireFound(roll, { reason: "no-second-roll" });
		return planReroll(historyWindow, entry, secondRoll, getOwnRoll(entry));
	}
};
function createRollFinder(requiredField, violation) {
	return ({ historyWindow }, id) => {
		const entry = findEntryOrLatest(historyWindow.entries.filter(getLastRoll), id);
		return requireFound(entry && !!getLastRoll(entry)[requiredField] && entry, violation);
	};
}
var isOfferedWithRoll = (events) => hasEvent(events, "rolled", "medicine");
var createSecondD20Amendment = (selectFace) => ({
	requiredFeature: "saves",
	requiredRole: "controller",
	findEntry: createRollFinder("unusedFace", { reason: "no-unused-d20" }),
	planReplay({ historyWindow }, entry) {
		const { unusedFace = 0, ...roll } = getLastRoll(entry);
		const faces = [roll.natural, unusedFace];
		return planRollReplacement(historyWindow, entry, {
			...roll,
			natural: selectFace(...faces),
			faces
		});
	},
	isOfferedWith: isOfferedWithRoll
});
var advantageAmendment = createSecondD20Amendment(Math.max);
var disadvantageAmendment = createSecondD20Amendment(Math.min);
var exhaustionAmendment = {
	requiredFeature: "saves",
	requiredRole: "controller",
	findEntry: createRollFinder("exhaustion", { reason: "no-exhaustion" }),
	planReplay({ historyWindow }, entry) {
		const { exhaustion = 0, parts = [], ...roll } = getLastRoll(entry);
		return planRollReplacement(historyWindow, entry, {
			...roll,
			parts: [...parts, { label: "exhaustion", value: -exhaustion }]
		});
	},
	isOfferedWith: isOfferedWithRoll
};

// src/rules/amendments/same-roll.ts
function matchesRoll({ historyWindow, settings }, { action, before }, roll) {
	const creature = unpackCreature(before);
	const expectedBoxes = getExpectedBoxes(creature, settings);
	if (action.type !== "boxes" || !expectedBoxes || isRollDue(creature)) return false;
	const isTicked = (kind) => action.boxes[kind] > expectedBoxes[kind];
	const hasFailed = hasRollFailed(historyWindow, roll);
	if (!getDeathRule(creature).saves?.boxesArePool)
		return isTicked(hasFailed ? "failures" : "successes");
	return hasFailed && (isTicked("failures") || isTicked("successes"));
}
function getRollsAndTicks({ entries, record: record2 }) {
	const promptsForSave = ({ action }) => action.type === "start-turn" && !action.hasSaved && getRollType(record2.creature) === "death-save";
	return entries.filter(
		(entry) => getOwnRoll(entry) || entry.action.type === "boxes" || promptsForSave(entry)
	);
}
function precedesKnockDown(historyWindow, tick) {
	const next = historyWindow.getEntriesAfter(tick).find((entry) => !isTurnEntry(entry));
	return !!next && isHitEntry(next) && historyWindow.isKnockDown(next);
}
function findDuplicateTick(context, first, second) {
	const firstRoll = getOwnRoll(first);
	if (firstRoll) return matchesRoll(context, second, firstRoll) ? second : void 0;
	const secondRoll = getOwnRoll(second);
	const isEarlyTick = secondRoll && precedesKnockDown(context.historyWindow, first) && matchesRoll(context, first, secondRoll);
	return isEarlyTick ? first : void 0;
}
var sameRollAmendment = {
	requiredFeature: "saves",
	requiredRole: "controller",
	findEntry(context, id) {
		const entries = getRollsAndTicks(context.historyWindow);
		const ticks = entries.slice(1).map((entry, index) => findDuplicateTick(context, entries[index], entry));
		const tick = id === void 0 ? getLast(ticks) : ticks.find((candidate) => candidate?.id === id);
		return requireFound(tick, { reason: "no-duplicate-tick" });
	},
	planReplay({ historyWindow, settings }, tick) {
		const boxes = getExpectedBoxes(unpackCreature(tick.before), settings) ?? EMPTY_BOXES;
		const action = { type: "boxes", boxes, accepted: true };
		return planEntryReplacement(
			historyWindow,
			tick,
			{ action },
			{ type: "same-roll", visibility: "private" }
		);
	},
	isOfferedWith: (events) => hasEvent(events, "boxes-synced", "rolled")
};

// src/rules/amendments/registry.ts
var AMENDMENT_TABLE = {
	block: shieldBlockAmendment,
	resisted: resistedBlockAmendment,
	correct: correctHpAmendment,
	"stay-up": stayUpAmendment,
	half: halfDamageAmendment,
	"same-attack": sameAttackAmendment,
	subtracted: alreadySubtractedAmendment,
	"wrong-number": wrongNumberAmendment,
	"knock-out": knockOutAmendment,
	critical: criticalHitAmendment,
	"set-role": makeHeroAmendment,
	"had-rested": hadRestedAmendment,
	"up-at-one": upAtOneHpAmendment,
	advantage: advantageAmendment,
	disadvantage: disadvantageAmendment,
	exhaustion: exhaustionAmendment,
	bonus: addBonusAmendment,
	reroll: rerollAmendment,
	"use-roll": useThisRollAmendment,
	"same-roll": sameRollAmendment,
	"late-roll": lateRollAmendment
};
var AMENDMENTS = AMENDMENT_TABLE;
var AMENDMENT_IDS = Object.keys(AMENDMENT_TABLE);
var getLowerBound = (entry) => isHitEntry(entry) && entry.action.isLowerBound ? entry.action.amount : void 0;
function buildProposal(amendmentId, context, entryId, args = {}) {
	const amendment = AMENDMENTS[amendmentId];
	const entry = amendment.findEntry(context, entryId);
	if (amendment.parameter && args[amendment.parameter] === void 0)
		throw new Error(`Amendment "${amendmentId}" requires the argument "${amendment.parameter}"`);
	const lowerBound = amendment.needsFullDamage || args.isWholeDamage ? getLowerBound(entry) : void 0;
	if (lowerBound && (args.damage ?? lowerBound) < lowerBound)
		throw new RuleViolationError({ reason: "below-lower-bound", amount: lowerBound });
	const plan = amendment.planReplay(context, entry, args);
	return {
		...plan,
		amendmentId,
		entry,
		gmApprovalReason: context.historyWindow.findExpiryReason(entry) ?? plan.gmApprovalReason
	};
}
var getDamageLowerBound = (amendmentId, entry) => AMENDMENTS[amendmentId].needsFullDamage ? getLowerBound(entry) : void 0;
function findGmOnlyRefund(historyWindow, amended, amendmentId) {
	const current = historyWindow.record.creature;
	const isLastStandTurn = (entry) => isTurnEntry(entry) && hasCondition(unpackCreature(entry.before), "last-stand");
	if (current.hadLastStand && !amended.hadLastStand && historyWindow.entries.some(isLastStandTurn))
		return "reverts-last-stand";
	if (AMENDMENTS[amendmentId].mayRevive) return void 0;
	if (hasCondition(current, "dead") && !hasCondition(amended, "dead")) return "revives-dead";
	return amended.savesLost < current.savesLost ? "refunds-death-save" : void 0;
}

// src/rules/display/status.ts
function getCreatureStatus(creature, settings) {
	const { hp, maxHp, hasReaction, shield } = creature;
	return {
		role: isHero(creature) ? "hero" : "monster",
		hp,
		maxHp,
		condition: creature.condition.kind,
		successes: 0,
		failures: 0,
		carried: 0,
		saves: 0,
		...getDeathRule(creature).getCounts(creature, settings),
		rollDue: isRollDue(creature),
		reaction: hasReaction,
		shield: shield && { hp: shield.hp, maxHp: shield.maxHp, dr: shield.dr }
	};
}

// src/rules/history/replay.ts
var isClearedTempHp = (hit, { hp, tempHp }) => !!hit.isLowerBound && !!hit.includesTempHp && hp <= 0 && hit.amount === tempHp;
function adaptEntryForReplay(current, pendingEntry, { settings }) {
	const { action } = pendingEntry;
	const original = unpackCreature(pendingEntry.before);
	const creature = original.role ? { ...current, role: original.role, rule: original.rule } : current;
	if (action.type === "boxes") {
		const boxes = rebaseBoxCounts(
			action.boxes,
			getExpectedBoxes(original, settings),
			getExpectedBoxes(creature, settings)
		);
		return [creature, { ...pendingEntry, action: { ...action, boxes } }];
	}
	if (action.type === "damage" && action.block && original.shield)
		return [wieldShield(creature, original.shield), pendingEntry];
	if (action.type === "damage" && isClearedTempHp(action, original))
		return [creature, { ...pendingEntry, action: { ...action, amount: creature.tempHp } }];
	const isCapped = action.type === "heal" && action.isOverheal && creature.hp !== original.hp;
	return [
		creature,
		isCapped ? { ...pendingEntry, action: { type: "heal", amount: action.amount } } : pendingEntry
	];
}
function createOmissionEvents(omittedEntries) {
	const sumAmounts2 = (type) => sum(omittedEntries.map(({ action }) => action.type === type ? action.amount : 0));
	const damage = sumAmounts2("damage");
	const healing = sumAmounts2("heal");
	return damage || healing ? [{ type: "rejected-changes-omitted", damage, healing, visibility: "private" }] : [];
}
function isObsoleteRoll(action, original, current) {
	if (!isRollOrTick(action) || !canRollSave(original)) return false;
	const isSameTurn = original.latestTurn?.id === current.latestTurn?.id;
	const mustBeDue = isRollDueAtOnce(original) || isRollDue(original) && isSameTurn;
	return mustBeDue ? !isRollDue(current) : !canRollSave(current);
}
function dropOutdatedEvents(events, creature) {
	const isPrompt = ({ type }) => type === "save-due" || type === "check-due" || type === "check-reminder";
	const isOvertaken = ({ type }) => type === "roll-overtaken";
	const currentEvents = [
		isRollDue(creature) && getLast(events.filter(isPrompt)),
		getLast(events.filter(isOvertaken))
	];
	return events.filter(
		(event) => !(isPrompt(event) || isOvertaken(event)) || currentEvents.includes(event)
	);
}
var UNREPEATED_EVENT_TYPES = ["rolled-blind", "already-at-maximum"];
var Replayer = class {
	constructor(creature, events, environment) {
		this.creature = creature;
		this.events = events;
		this.environment = environment;
		this.entries = [];
		/** Rolls that their own entry no longer needs. The next immediate roll consumes one. */
		this.unusedRolls = [];
		/** A save that was rolled before its turn has been skipped, so it is due again in that turn. */
		this.hasSkippedEarlySave = false;
	}
	omitEntry({ rolls = [] }) {
		this.unusedRolls.push(...rolls);
	}
	replayEntry(pendingEntry) {
		const { action } = pendingEntry;
		const isSaveDueAgain = action.type === "start-turn" && this.hasSkippedEarlySave;
		if (isRollDueAtOnce(unpackCreature(pendingEntry.before))) this.unusedRolls = [];
		const rolls = [...pendingEntry.rolls ?? [], ...this.unusedRolls];
		const adjustedEntry = {
			...pendingEntry,
			rolls,
			action: isSaveDueAgain ? { ...action, hasSaved: false } : action
		};
		const applyAdaptedEntry = () => applyEntry(
			...adaptEntryForReplay(this.creature, adjustedEntry, this.environment),
			this.environment
		);
		if (isObsoleteRoll(action, unpackCreature(pendingEntry.before), this.creature))
			return this.skipEntry(pendingEntry);
		const result = this.entries.length ? ignoreViolation(applyAdaptedEntry) : applyAdaptedEntry();
		if (!result) return this.skipEntry(pendingEntry);
		this.creature = result.creature;
		this.entries.push(isSaveDueAgain ? { ...result.entry, action } : result.entry);
		this.events.push(...result.events.filter(({ type }) => !UNREPEATED_EVENT_TYPES.includes(type)));
		this.unusedRolls = rolls.slice(result.entry.rolls?.length ?? 0);
		if (isSaveDueAgain) this.hasSkippedEarlySave = false;
	}
	skipEntry(pendingEntry) {
		const { action, before = {} } = pendingEntry;
		this.entries.push({ ...pendingEntry, before, isImplicit: false, isSkipped: true });
		if (action.type !== "roll") return;
		if (isRollDueAtOnce(unpackCreature(before))) this.unusedRolls.push(action.roll);
		else this.hasSkippedEarlySave || (this.hasSkippedEarlySave = !isRollDue(unpackCreature(before)));
	}
	/**
	 * Applies an unused roll if one is due immediately, so that a hero who rolled for a knock-down
	 * and is still knocked down does not roll again.
	 */
	applyUnusedRoll(id) {
		const roll = this.unusedRolls.shift();
		if (!roll || !isRollDueAtOnce(this.creature)) return;
		const action = { type: "roll", rollType: getRollType(this.creature), roll };
		this.replayEntry({
			id,
			epochId: getLast(this.entries).epochId,
			dice: [],
			action,
			before: packCreature(this.creature)
		});
	}
};
function replayHistory(record2, replay, groupId, environment) {
	const { initialCreature, pendingEntries, wasTypo, amendmentId } = replay;
	const omittedEntries = pendingEntries.slice(1).filter(
		(pendingEntry) => pendingEntry.isRejected && (wasTypo || pendingEntry.action.type === "heal")
	);
	const replayer = new Replayer(initialCreature, createOmissionEvents(omittedEntries), environment);
	for (const pendingEntry of pendingEntries) {
		if (omittedEntries.includes(pendingEntry)) replayer.omitEntry(pendingEntry);
		else replayer.replayEntry(pendingEntry);
	}
	const reorderedEntries = moveLateRoll(replayer.entries, pendingEntries);
	if (reorderedEntries)
		return replayHistory(
			record2,
			{ ...replay, pendingEntries: reorderedEntries },
			groupId,
			environment
		);
	if (!isRollDueAtOnce(record2.creature)) replayer.applyUnusedRoll(groupId);
	const { creature, entries } = replayer;
	const events = dropOutdatedEvents(replayer.events, creature);
	const history = [
		...record2.history,
		{ id: groupId, entries, amendment: { id: amendmentId, before: packCreature(record2.creature) } }
	];
	return { creature, events, history: history.slice(-MAX_UNDO_GROUPS) };
}

// src/engine/creatures/amendments.ts
function createAmendmentContext(loaded, rollDie2 = rollHighestFace) {
	return {
		historyWindow: loaded.historyWindow,
		gear: loaded.gear,
		rollDie: rollDie2,
		rollSave: loaded.environment.rollSave,
		settings: getSettings()
	};
}
function replayProposal(loaded, proposal, undoGroupId, environment) {
	const initialCreature = loaded.rules.applyTo(proposal.initialCreature);
	return replayHistory(loaded, { ...proposal, initialCreature }, undoGroupId, environment);
}
var simulateProposal = (loaded, proposal, rollDie2) => replayProposal(loaded, proposal, getLatestId() + 1, { ...loaded.environment, rollDie: rollDie2 });
function findProposalGmOnlyRefund(loaded, proposal) {
	if (AMENDMENTS[proposal.amendmentId].mayRevive && !loaded.creature.hadLastStand) return void 0;
	const { creature } = simulateProposal(loaded, proposal, rollHighestFace);
	return findGmOnlyRefund(loaded.historyWindow, creature, proposal.amendmentId);
}
function proposeAmendment(loaded, amendmentId, entryId, args, rollDie2) {
	const buildWithDice = (roller) => buildProposal(amendmentId, createAmendmentContext(loaded, roller), entryId, args);
	const proposal = buildWithDice(rollDie2);
	const mayRollLow = AMENDMENTS[amendmentId].rollsDie && !rollDie2;
	const gmApprovalReason = proposal.gmApprovalReason ?? findProposalGmOnlyRefund(loaded, proposal) ?? (mayRollLow ? findProposalGmOnlyRefund(loaded, buildWithDice(rollLowestFace)) : void 0);
	return { ...proposal, gmApprovalReason };
}
function previewAmendment(loaded, proposal) {
	const highest = simulateProposal(loaded, proposal, rollHighestFace);
	const lowest = simulateProposal(loaded, proposal, rollLowestFace);
	const getStatus = ({ creature }) => getCreatureStatus(creature, getSettings());
	return {
		creature: highest.creature,
		events: highest.events,
		needsRoll: !isJsonEqual(getStatus(highest), getStatus(lowest))
	};
}
function applyAmendment(loaded, proposal, undoGroupId = allocateId()) {
	const result = replayProposal(loaded, proposal, undoGroupId, loaded.environment);
	loaded.latestHitId = proposal.pendingEntries[0].id;
	loaded.update(result, [...proposal.leadingEvents, ...result.events]);
}

// src/roll20/tokens.ts
var BAR_NUMBERS = [1, 2, 3, 4];
var TOKEN_INITIALIZATION_MS = 500;
var characterIdByTokenId = new Map();
var tokenIdsByCharacterId = new Map();
var initializingTokenIds = new Set();
var observers = [];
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
var hasTokens = (characterId) => !!tokenIdsByCharacterId.get(characterId)?.size;
var isTokenInitializing = (token) => initializingTokenIds.has(token.id);
function runAfterTokenInitializes({ id }, task) {
	initializingTokenIds.add(id);
	scheduleTimeout(TOKEN_INITIALIZATION_MS, () => {
		initializingTokenIds.delete(id);
		if (getToken(id)) task();
	});
}
function getCharacterTokens(characterId) {
	return [...tokenIdsByCharacterId.get(characterId) ?? []].flatMap((id) => getToken(id) ?? []);
}
function readBar(token, bar, valueType = "value") {
	return toFieldHp(token.get(`bar${bar}_${valueType}`));
}
var isTokenHidden = (token) => ["gmlayer", "walls"].includes(getTextProperty(token, "layer"));
function filterOnPlayersPage(tokens) {
	const campaign = Campaign();
	const playerSpecificPageIds = Object.values(
		campaign.get("playerspecificpages") || {}
	);
	const pageIds = [campaign.get("playerpageid"), ...playerSpecificPageIds];
	return tokens.filter((token) => pageIds.includes(token.get("_pageid")));
}
function filterOnControllersPage(tokens, character) {
	const campaign = Campaign();
	const pageIdByPlayerId = campaign.get("playerspecificpages");
	if (!pageIdByPlayerId) return [];
	const pageIds = getControllingPlayers(character).map(
		(playerId) => pageIdByPlayerId[playerId] ?? campaign.get("playerpageid")
	);
	return tokens.filter((token) => pageIds.includes(token.get("_pageid")));
}
function preferPlayersPage(tokens, character) {
	const onPlayersPage = tokens.length > 1 ? filterOnPlayersPage(tokens) : tokens;
	if (!onPlayersPage.length) return tokens;
	const onControllersPage = character && onPlayersPage.length > 1 ? filterOnControllersPage(onPlayersPage, character) : [];
	return onControllersPage.length ? onControllersPage : onPlayersPage;
}
function getTokenMarkers(token) {
	return getTextProperty(token, "statusmarkers").split(",").filter(Boolean);
}
function addTokenObserver(observer) {
	observers.push(
		withErrorHandler(observer, (error) => logLine(`an observer failed: ${String(error)}`))
	);
}
function snapshotToken(token) {
	return observers.length ? cloneJson(token) : {};
}
function writeToken(token, writes, prev = snapshotToken(token)) {
	setProperties(token, writes);
	for (const observer of observers) observer(token, { ...prev });
}
var BUILT_IN_MARKER_TAGS = "red blue green brown purple pink yellow dead".split(" ");
var DEFAULT_SET_MARKER_TAGS = `skull sleepy half-heart half-haze interdiction snail lightning-helix spanner
chained-heart chemical-bolt death-zone drink-me edge-crack ninja-mask stopwatch fishing-net
overdrive strong fist padlock three-leaves fluffy-wing pummeled tread arrowed aura back-pain
black-flag bleeding-eye bolt-shield broken-heart cobweb broken-shield flying-flag radioactive
trophy broken-skull frozen-orb rolling-bomb white-tower grab screaming grenade sentry-gun
all-for-one angel-outfit archery-target`.split(/\s+/);
function getCampaignMarkers() {
	const configuredMarkers = parseJson(getTextProperty(Campaign(), "token_markers"));
	const createMarker = (tag) => ({ name: tag, tag });
	const markers = Array.isArray(configuredMarkers) && configuredMarkers.length ? configuredMarkers : DEFAULT_SET_MARKER_TAGS.map(createMarker);
	return [...markers, ...BUILT_IN_MARKER_TAGS.map(createMarker)];
}

// src/engine/creatures/audience.ts
var MAX_NAME_LENGTH = 80;
function getPrimaryToken({ tokens, character }) {
	const candidates = preferPlayersPage(tokens, character);
	return candidates.find((token) => !isTokenHidden(token)) ?? candidates[0];
}
function getDisplayName(handle) {
	const names = [getPrimaryToken(handle), handle.character].map(
		(object2) => object2 && getTextProperty(object2, "name").trim()
	);
	const name = names.find(Boolean) ?? "Unnamed token";
	const codePoints = Array.from(name.slice(0, 2 * MAX_NAME_LENGTH));
	return codePoints.slice(0, MAX_NAME_LENGTH).join("");
}
function getCreatureControllers({ character, tokens }) {
	const owner = character ?? tokens[0];
	return owner ? getControllingPlayers(owner) : [];
}
var isPartyHandle = (handle) => handle.character ? isPartyCharacter(handle.character) : getCreatureControllers(handle).length > 0;
var mayBeHero = (handle) => !!handle.character && (handle.usesSheetHp || isPartyHandle(handle));
function isCreatureHidden(handle) {
	const { character, usesSheetHp, tokens } = handle;
	if (!usesSheetHp && tokens.some(isTokenHidden)) return true;
	const allTokens = character && !usesSheetHp && isPartyHandle(handle) ? getCharacterTokens(character.id) : tokens;
	return allTokens.some(isTokenHidden) && filterOnPlayersPage(allTokens).every(isTokenHidden);
}
function isCreatureInView({ character, tokens }) {
	const allTokens = character ? getCharacterTokens(character.id) : tokens;
	return filterOnPlayersPage(allTokens).some((token) => !isTokenHidden(token));
}
function isPartyMember({ handle, creature }) {
	const countsAsHero = isManaged(creature) ? isHero(creature) : !handle.sheet.isMonster();
	return countsAsHero && isPartyHandle(handle) && !handle.character?.get("archived");
}
var isPublicCreature = (loaded) => isPartyMember(loaded) && !isCreatureHidden(loaded.handle);
var isRestPublic = ({ handle, creature }, otherState) => hasRestEffect(otherState, creature) || isCreatureInView(handle);
function getPlayerAudience(handle) {
	const players = getCreatureControllers(handle);
	return players.length && isCreatureHidden(handle) ? [] : players;
}
var getPrivateAudience = (handle) => [
	GM_AUDIENCE,
	...getPlayerAudience(handle)
];
function getPromptAudience(handle) {
	const players = getPlayerAudience(handle);
	return players.length ? players : [GM_AUDIENCE];
}
var getDefaultAudience = (loaded) => isPublicCreature(loaded) ? [PUBLIC_AUDIENCE] : getPrivateAudience(loaded.handle);
function isHeroHandle(handle) {
	const { creature } = getCreatureRecord(handle.id);
	if (isManaged(creature)) return isHero(creature);
	return mayBeHero(handle) && !handle.sheet.isMonster();
}

// src/engine/messages/block-preview.ts
function isBlockPromptEnabled(creature) {
	const { shield } = creature;
	const setting = getSettings()["block-offers"];
	if (!shield || setting === "off" || creature.offersMuted) return false;
	return isHero(creature) || setting === "all" || shield.itemId === GM_SHIELD_ITEM_ID || !!shield.custom;
}
var isFutileBlock = ({ amendmentId }, { creature, needsRoll }) => amendmentId === "block" && isHero(creature) && !needsRoll && hasCondition(getApparentCreature(creature), "dead");
function previewBlock(loaded, latestHitId) {
	if (!latestHitId || !isBlockPromptEnabled(loaded.creature)) return void 0;
	const proposal = ignoreViolation(() => proposeAmendment(loaded, "block", latestHitId));
	if (!proposal || proposal.overridableViolation || proposal.gmApprovalReason) return void 0;
	const hit = proposal.entry;
	const preview = previewAmendment(loaded, proposal);
	if (isFutileBlock(proposal, preview)) return void 0;
	const { creature, events } = preview;
	const blockEvent = events.find((event) => event.type === "blocked");
	if (!blockEvent?.amount || !isHitEntry(hit)) return void 0;
	const preventsKnockDown = loaded.historyWindow.isKnockDown(hit) && !hasEvent(events, "knocked-down") && canAct(creature);
	return {
		hit,
		blockEvent,
		preventsKnockDown,
		destroysShield: creature.shield?.hp === 0
	};
}

// src/roll20/scripts.ts
var POLL_INTERVAL_MS = 1e3;
function startPolling(task) {
	scheduleTimeout(POLL_INTERVAL_MS, () => {
		startPolling(task);
		task();
	});
}
function subscribeToTokenChanges(listeners) {
	const tokenObserver = withEventTracing("script:token", listeners.token);
	const tokenWriters = [
		typeof TokenMod !== "undefined" && TokenMod,
		typeof ScriptCards !== "undefined" && ScriptCards,
		typeof DeathTracker !== "undefined" && DeathTracker,
		typeof StatusInfo !== "undefined" && StatusInfo,
		typeof CombatMaster !== "undefined" && CombatMaster
	];
	const subscribeToScript = withErrorHandler(
		async (script) => {
			const hooks = await script;
			if (hooks) hooks.ObserveTokenChange?.(tokenObserver);
		}
	);
	for (const script of tokenWriters) subscribeToScript(script);
	if (typeof SmartAoE !== "undefined")
		SmartAoE.ObserveTokenChange?.(withEventTracing("script:token", listeners.flooredToken));
	if (typeof ApplyDamage !== "undefined") ApplyDamage.registerObserver?.("change", tokenObserver);
}
function subscribeToAttributeChanges(listeners) {
	if (typeof ChatSetAttr === "undefined") return;
	const attributeObserver = withEventTracing("script:attribute", listeners.attribute);
	for (const event of ["add", "change", "destroy"])
		ChatSetAttr.registerObserver?.(event, attributeObserver);
}
function subscribeToTrackerChanges(listeners) {
	if (typeof GroupInitiative !== "undefined") {
		GroupInitiative.ObserveTurnOrderChange?.(withEventTracing("script:tracker", listeners.tracker));
	}
	if (typeof CombatMaster !== "undefined") startPolling(listeners.tracker);
}
function forwardBarChangesToHealthColors() {
	if (typeof HealthColors === "undefined") return;
	addTokenObserver((token, prev = {}) => {
		const isChangedBarValue = (key) => /^bar\d_value$/.test(key) && prev[key] !== token.get(key);
		if (Object.keys(prev).some(isChangedBarValue)) HealthColors.Update?.(token, prev);
	});
}
function subscribeToOtherScripts(listeners) {
	subscribeToTokenChanges(listeners);
	subscribeToAttributeChanges(listeners);
	subscribeToTrackerChanges(listeners);
	forwardBarChangesToHealthColors();
}
var getInstalledScriptApi = () => typeof HardKnocks === "undefined" ? void 0 : HardKnocks;
var getScriptState = (...path) => path.reduce((parent, key) => isJsonObject(parent[key]) ? parent[key] : {}, getGlobalState());

// src/roll20/conflicting-scripts.ts
var CLAMPS_AT_ZERO = {
	problem: "stops a bar at 0 and tells no other script, so its hits on a hero who is down are lost.",
	remedy: "When it fells a hero, click Give the damage. While a hero is down, type damage and healing into the bar."
};
var isKitInstalled = (key) => typeof KitHooks !== "undefined" && !!KitHooks.kits?.[key];
var KIT_MARKERS = {
	Blinded: "bleeding-eye",
	Charmed: "chained-heart",
	Concentration: "stopwatch",
	Deafened: "edge-crack",
	Exhaustion: "half-haze",
	Frightened: "screaming",
	Grappled: "grab",
	Incapacitated: "interdiction",
	Invisible: "ninja-mask",
	Paralyzed: "padlock",
	Petrified: "white-tower",
	Poisoned: "chemical-bolt",
	Prone: "arrowed",
	Restrained: "fishing-net",
	Stunned: "pummeled",
	Unconscious: "sleepy"
};
var indexMarkersByName = (conditions, tagKey) => Object.fromEntries(
	Object.values(conditions).filter(isJsonObject).map((condition) => [toText(condition.name), condition[tagKey]])
);
var isNewDeathTracker = () => typeof DeathTracker !== "undefined" && !!DeathTracker.ownersChanged;
var hasDeathSaveOwner = () => getScriptState("ModOwners").deathSaves !== "off";
var CONFLICTING_SCRIPTS = [
	{
		name: "5E 2024 Class Kits",
		isInstalled: () => isKitInstalled("class"),
		getMarkers: () => ({
			...KIT_MARKERS,
			"Dragon Wings": "fluffy-wing",
			"Hunter's Mark": "archery-target",
			"Innate Sorcery": "lightning-helix",
			Rage: "strong",
			"Reckless Attack": "skull"
		})
	},
	{
		name: "5E 2024 Core Kit",
		isInstalled: () => isKitInstalled("core"),
		conflicts: [CLAMPS_AT_ZERO],
		getMarkers: () => KIT_MARKERS
	},
	{
		name: "5E 2024 GM Kit",
		isInstalled: () => isKitInstalled("gm"),
		conflicts: [CLAMPS_AT_ZERO]
	},
	{
		name: "5E 2024 Spell Kit",
		isInstalled: () => isKitInstalled("spell"),
		getMarkers: () => ({ ...KIT_MARKERS, "a spell's effect": "aura" })
	},
	{
		name: "5th Edition OGL by Roll20 Companion",
		// It has no global, so its state is the only evidence.
		isInstalled: () => "deathsavetracking" in getScriptState("FifthEditionOGLbyRoll20"),
		conflicts: [
			{
				problem: "ticks and clears the same death save boxes. No save counts twice, but its messages disagree with the cards.",
				remedy: "Turn off its death save tracking.",
				buttons: { "Turn it off": "!deathsavetracking off" },
				isActive: () => getScriptState("FifthEditionOGLbyRoll20").deathsavetracking !== "off"
			}
		]
	},
	{
		name: "autoButtons",
		isInstalled: () => !!API_Meta.autoButtons,
		conflicts: [
			{
				problem: "stops damage at 0, and misreads a negative bar when it heals.",
				remedy: "Turn on both its overkill and its overheal.",
				buttons: { "Turn them on": "!autobut --overkill true --overheal true" },
				isActive() {
					const { overkill, overheal } = getScriptState("autoButtons", "settings");
					return !(overkill && overheal);
				}
			}
		]
	},
	{
		name: "CombatMaster",
		isInstalled: () => typeof CombatMaster !== "undefined",
		getMarkers: () => indexMarkersByName(getScriptState("COMBATMASTER", "config", "conditions"), "icon")
	},
	{
		name: "Condefinition",
		isInstalled: () => typeof Condefinition !== "undefined",
		// Its defaults. A GM's changes are in a handout, and are not read.
		getMarkers: () => ({
			"Bardic Inspiration": "black-flag",
			Blinded: "bleeding-eye",
			Bloodied: "pummeled",
			Burrowing: "edge-crack",
			Charmed: "chained-heart",
			Concentration: "death-zone",
			Confused: "rolling-bomb",
			Deafened: "overdrive",
			Diseased: "radioactive",
			Dodging: "tread",
			Ethereal: "angel-outfit",
			Exhaustion: "half-haze",
			Flying: "fluffy-wing",
			Frightened: "screaming",
			"full cover": "bolt-shield",
			Grappled: "grab",
			"half cover": "broken-shield",
			Haste: "stopwatch",
			"Hexblade's Curse": "all-for-one",
			Hexed: "lightning-helix",
			Incapacitated: "interdiction",
			Inspiration: "flying-flag",
			Invisible: "ninja-mask",
			Marked: "archery-target",
			Paralyzed: "aura",
			Petrified: "chemical-bolt",
			Poisoned: "skull",
			Raging: "strong",
			Restrained: "cobweb",
			Slowed: "snail",
			Stunned: "broken-skull",
			"temporary HP": "broken-heart",
			Torch: "frozen-orb"
		})
	},
	{
		name: "Condition Tracker",
		isInstalled: () => typeof ConditionTracker !== "undefined",
		getMarkers: () => getScriptState("ConditionTracker", "config").useMarkers === false ? {} : getScriptState("ConditionTracker", "config", "markers")
	},
	{
		name: "DeathTracker",
		isInstalled: () => typeof DeathTracker !== "undefined",
		conflicts: [
			{
				problem: "handles death saves too, or leaves them to HealthColors.",
				remedy: "Keep both scripts, but set who handles death saves to off.",
				buttons: { "Turn it off": "!deathtracker set deathSavesBy off" },
				isActive: () => isNewDeathTracker() && hasDeathSaveOwner()
			},
			{
				problem: "marks heroes at 0 HP as dead or unconscious, in versions before 1.0.",
				remedy: "Update it to 1.0, or disable it.",
				isActive: () => !isNewDeathTracker()
			}
		]
	},
	{
		name: "GameAssist",
		isInstalled: () => typeof GameAssist !== "undefined",
		getMarkers() {
			const configPath = ["GameAssist", "ConditionAssist", "config"];
			if (getScriptState(...configPath).enabled === false) return {};
			return indexMarkersByName(getScriptState(...configPath, "conditions"), "marker");
		}
	},
	{
		name: "GMEyesOnly",
		isInstalled: () => typeof GMEyesOnly !== "undefined",
		conflicts: [
			{
				problem: "prompts for the same death saves if you have DeathTracker. On the 2014 sheet, the death saves that it rolls do not count.",
				remedy: "Use our `secret-saves` setting instead, and turn off both its prompts.",
				buttons: {
					"No prompt at 0 HP": "!eyesonly set deathSavePrompt off",
					"No prompt each turn": "!eyesonly set deathSaveTurn off"
				},
				isActive() {
					const { deathSavePrompt, deathSaveTurn } = getScriptState("GMEyesOnly", "config");
					return deathSavePrompt !== false || !!deathSaveTurn;
				}
			}
		]
	},
	{
		name: "Aura/Tint HealthColors",
		isInstalled: () => typeof HealthColors !== "undefined",
		conflicts: [
			{
				problem: "may mark heroes at 0 HP as dying, stable or dead.",
				remedy: "Keep its auras, but set who handles death saves to off in its menu.",
				buttons: { "Open its menu": "!aura" },
				// DeathTracker's button changes the same setting.
				isActive: () => !!HealthColors.ownersChanged && !isNewDeathTracker() && hasDeathSaveOwner()
			},
			{
				problem: "marks heroes at 0 HP as dead, in versions before 2.5.",
				remedy: "Turn off its Show Dead PC and its death save markers.",
				buttons: { "Open its menu": "!aura" },
				isActive() {
					const { auraDeadPC, deathSavesOn } = getScriptState("HealthColors");
					return !HealthColors.ownersChanged && (auraDeadPC !== false || !!deathSavesOn);
				}
			}
		]
	},
	{
		name: "Initiative Pulse",
		isInstalled: () => typeof InitiativePulse !== "undefined",
		// It stores no `config` until the GM changes a setting.
		getMarkers: () => ({
			Concentration: getScriptState("InitiativePulse", "config").marker ?? "chained-heart"
		})
	},
	{
		name: "SmartAoE",
		isInstalled: () => typeof SmartAoE !== "undefined",
		conflicts: [
			{
				problem: "stops a bar at 0, and does not say how much damage it dealt.",
				remedy: "When it fells a hero, or hits one who is down, click Give the damage. Heal a hero who is down with `!hk heal`. Leave out `--zeroHPmarker`, which marks heroes too."
			}
		]
	},
	{
		name: "StatusInfo",
		isInstalled: () => typeof StatusInfo !== "undefined",
		getMarkers: () => indexMarkersByName(getScriptState("STATUSINFO", "conditions"), "icon")
	},
	{
		name: "T&T - Combat Assistant",
		isInstalled: () => typeof CombatAssistant !== "undefined",
		conflicts: [CLAMPS_AT_ZERO]
	},
	{
		name: "T&T - Trinkets and Trackers",
		isInstalled: () => typeof TnT !== "undefined",
		conflicts: [CLAMPS_AT_ZERO],
		getMarkers: () => ({ Bless: "angel-outfit" })
	}
];
var doesTurnScriptSkipHiddenRows = () => typeof TurnMarker !== "undefined" && getScriptState("TurnMarker").autoskipHidden !== false;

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
var getBarLink = (token, bar) => getBarLinks(token)[bar - 1] ?? "none";
var findLinkedBar = (token, link) => getBarLinks(token).indexOf(link) + 1;
var findLinkedBars = (characterId, link) => getLinkedBars(getCharacterTokens(characterId), link);
function getLinkedBars(tokens, link) {
	return tokens.map((token) => ({ token, bar: findLinkedBar(token, link) })).filter(({ bar }) => bar);
}
function getUnlinkedTokens(characterId) {
	return getCharacterTokens(characterId).filter((token) => !findLinkedBar(token, "hp"));
}

// src/sheets/edit-queue.ts
var listener;
function setSheetListener(newListener) {
	listener = newListener;
}
var reportFailedWrite = (characterId, manualAction) => listener?.handleWriteFailure(characterId, manualAction);
var PAIRED_CHANGE_WINDOW_MS = 300;
var TOOL_WRITE_WINDOW_MS = 1e3;
var EditQueue = class {
	constructor(id) {
		this.id = id;
		this.edits = [];
	}
	get isEmpty() {
		return !this.edits.length;
	}
	/**
	 * Queues `edit`, and notifies the listener after `delayMs`, and then the promise that
	 * `getPendingRead` returns. A command that arrives earlier applies the edit first.
	 */
	add(edit, delayMs = 0, getPendingRead) {
		if (typeof edit === "object" && this.isDiscarded?.(edit)) {
			this.isDiscarded = void 0;
			return this.add({ type: "display" });
		}
		this.edits.push(edit);
		const notifyListener = () => listener?.handleEdit(this.id, () => this.edits.includes(edit));
		if (!delayMs) return notifyListener();
		scheduleTimeout(delayMs, () => getPendingRead?.()?.then(notifyListener) ?? notifyListener());
	}
	/** Removes and returns the latest edit that satisfies `predicate`. Lazy edits are skipped. */
	remove(predicate) {
		const latestMatch = this.edits.filter((edit) => typeof edit === "object" && predicate(edit)).pop();
		this.edits = this.edits.filter((edit) => edit !== latestMatch);
		return latestMatch;
	}
	/** Discards one edit that satisfies `predicate`: a queued one, or else one that arrives shortly. */
	discard(predicate) {
		if (this.remove(predicate)) return;
		this.isDiscarded = predicate;
		scheduleTimeout(TOOL_WRITE_WINDOW_MS, () => {
			if (this.isDiscarded === predicate) this.isDiscarded = void 0;
		});
	}
	drain() {
		return this.edits.splice(0).flatMap((edit) => typeof edit === "object" ? edit : edit() ?? []);
	}
};

// src/sheets/null-sheet.ts
var NULL_HIT_POINTS = {
	stopsAtZero: false,
	editQueue: new EditQueue(""),
	read: () => ({}),
	detectChanges: () => false,
	detectChangesAndRead: () => ({}),
	handleBarChange: noop,
	handleMaxHpChange: noop,
	addToken: noop,
	resetBaseline: noop,
	write: noop
};
var NULL_SHEET = {
	hitPoints: NULL_HIT_POINTS,
	editQueue: new EditQueue(""),
	bonuses: {
		getSaveModifier: () => ({ flat: 0 }),
		getProficiencyBonus: () => 2,
		readSkillModifier: async () => ({ flat: 0 }),
		readInitiativeModifier: async () => ({ flat: 0 })
	},
	isMonster: () => true,
	getGear: () => NO_GEAR,
	hasHp: () => false,
	handleAttributeChange: noop,
	detectChanges: noop,
	refreshCache: noop
};
var UNREADABLE_SHEET = {
	...NULL_SHEET,
	isUnreadable: true,
	hasHp: () => true,
	bonuses: {
		...NULL_SHEET.bonuses,
		readSkillModifier: () => Promise.reject(new RuleViolationError({ reason: "unreadable-sheet" }))
	}
};

// src/sheets/direct-hit-points.ts
var SILENT_CLAMP_DELAY_MS = 1e3;
var DirectHitPoints = class {
	constructor(id, field) {
		this.id = id;
		this.field = field;
		this.stopsAtZero = false;
		this.editQueue = new EditQueue(this.id);
		/** Events during the script's own write are its echo, or another script's reaction to that. */
		this.isWriting = false;
	}
	read(reader = this.field.resolve()) {
		const tempHp = Math.max(0, toFieldHp(this.lastTempHp ?? this.field.getTempHp()) ?? 0);
		const rawMaxHp = reader.getMaxHp();
		const isMaxBlank = !toText(rawMaxHp).trim();
		const hp = this.lastHp ?? toFieldHp(reader.getHp());
		return { hp, maxHp: isMaxBlank ? 0 : toFieldHp(rawMaxHp), isMaxBlank, tempHp };
	}
	detectChangesAndRead() {
		const reader = this.field.resolve();
		this.detectChanges(reader);
		return this.read(reader);
	}
	detectChanges(reader = this.field.resolve()) {
		this.detectTempHpChange();
		this.detectHpChange(void 0, reader);
		return !this.editQueue.isEmpty;
	}
	detectTempHpChange() {
		const previous = this.lastTempHp;
		const current = this.field.getTempHp();
		const text = previous === current ? void 0 : getInvalidText(current);
		const isNewText = text !== this.tempHpText;
		this.tempHpText = previous === void 0 ? void 0 : text;
		if (this.tempHpText) {
			if (isNewText) this.editQueue.add({ type: "text", field: "tempHp", text: this.tempHpText });
			return;
		}
		this.lastTempHp = current;
		if (previous === void 0 || previous === current) return;
		const from = toFieldHp(previous) ?? 0;
		const to = toFieldHp(current) ?? 0;
		this.editQueue.add({ type: "temp", from, to }, to === 0 ? TOOL_WRITE_WINDOW_MS : 0);
	}
	/**
	 * `attribute` stores the HP, or has the same name as the one that does. `prev` is `undefined` if
	 * it was added or destroyed.
	 */
	handleAttributeChange(attribute, prev) {
		this.detectHpChange(prev?.current, this.field.resolve(prev && attribute));
		if (prev?.max !== attribute.get("max")) this.handleMaxHpChange();
	}
	/** `prevValue` is the previous value that the event reports, or `undefined` without an event. */
	detectHpChange(prevValue, reader = this.field.resolve()) {
		if (this.isWriting) return;
		const rawValue = reader.getHp();
		const hp = toFieldHp(rawValue);
		const prevHp = toFieldHp(prevValue);
		const baseline = this.lastHp === void 0 ? prevHp ?? null : this.lastHp;
		this.lastHp = hp ?? baseline;
		if (hp === void 0) return this.recordNonNumericValue(rawValue);
		const wasNonNumeric = this.nonNumericText !== void 0 || prevValue === "";
		this.nonNumericText = void 0;
		if (hp !== baseline) this.queueNumericChange({ baseline, hp, prevHp, wasNonNumeric });
	}
	queueNumericChange({ baseline, hp, prevHp, wasNonNumeric }) {
		const wasNegative = (baseline ?? 0) < 0;
		if (hp === 0 && wasNegative && prevHp !== baseline)
			return this.editQueue.add({ type: "clamped-to-zero" });
		const isRelativeToZero = wasNonNumeric ? hp < 0 : prevHp === 0 && wasNegative;
		this.queueHpEdit(isRelativeToZero ? 0 : baseline, hp);
	}
	recordNonNumericValue(rawValue) {
		const text = toText(rawValue).trim();
		const isEdit = rawValue !== void 0 && this.lastHp !== null && text !== this.nonNumericText;
		this.nonNumericText = text;
		if (isEdit) this.editQueue.add({ type: "text", field: "hp", text });
	}
	queueHpEdit(from, to) {
		const delta = to - (from ?? to);
		const mayClearTempHp = delta < 0 && (toFieldHp(this.lastTempHp) ?? 0) > 0;
		const delayMs = mayClearTempHp || delta > 0 ? TOOL_WRITE_WINDOW_MS : 0;
		this.editQueue.add({ type: "hp", from, to }, delayMs);
	}
	handleBarChange(token, bar, prevValue) {
		const barValue = token.get(`bar${bar}_value`);
		const matchesLastHp = this.nonNumericText === void 0 && (toFieldHp(barValue) ?? NaN) === this.lastHp;
		if (barValue !== prevValue && matchesLastHp) return;
		this.detectTempHpChange();
		this.detectHpChange(prevValue);
		if (this.editQueue.isEmpty) this.addToken(token);
	}
	handleMaxHpChange() {
		const text = getInvalidText(this.field.resolve().getMaxHp());
		const isNewText = !!text && text !== this.maxHpText;
		this.maxHpText = text;
		this.editQueue.add(isNewText ? { type: "text", field: "maxHp", text } : { type: "display" });
	}
	addToken(token) {
		if (typeof this.lastHp === "number" && this.nonNumericText === void 0)
			this.field.syncBar(token, this.lastHp);
	}
	resetBaseline() {
		this.editQueue.drain();
		this.lastHp = null;
		this.lastTempHp = void 0;
		this.nonNumericText = void 0;
	}
	write(hp, tempHp, options) {
		this.writeHp(hp, options);
		if (tempHp === (toFieldHp(this.lastTempHp) ?? 0) && !this.tempHpText) return;
		this.lastTempHp = String(tempHp);
		this.tempHpText = void 0;
		this.field.setTempHp(tempHp);
	}
	writeHp(hp, { fillsBlank }) {
		const staysBlank = this.lastHp === null && hp === (toFieldHp(this.field.resolve().getMaxHp()) ?? 0);
		const overwritesText = this.nonNumericText !== void 0 && this.lastHp !== null && (fillsBlank || this.nonNumericText !== "");
		if (hp !== this.lastHp && !staysBlank || overwritesText) {
			this.lastHp = hp;
			this.nonNumericText = void 0;
			this.isWriting = true;
			try {
				this.field.setHp(hp);
			} finally {
				this.isWriting = false;
			}
		} else if (hp < 0) {
			scheduleTimeout(SILENT_CLAMP_DELAY_MS, () => this.detectHpChange(void 0));
		}
	}
};
function createBarHitPoints(token, getBarNumber) {
	return new DirectHitPoints(token.id, {
		resolve: () => ({
			getHp: () => token.get(`bar${getBarNumber()}_value`),
			getMaxHp: () => token.get(`bar${getBarNumber()}_max`)
		}),
		getTempHp: () => "",
		setHp: (hp) => writeToken(token, { [`bar${getBarNumber()}_value`]: hp }),
		setTempHp: noop,
		syncBar: noop
	});
}

// src/sheets/kinds.ts
var kinds_exports = {};
__export(kinds_exports, {
	SHEET_2014: () => SHEET_2014,
	SHEET_2024: () => SHEET_2024
});

// src/sheets/shared-fields.ts
var SPELL_LEVELS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
var BOX_KINDS = ["successes", "failures"];
var getSpellSlotsFieldName = (level) => `lvl${level}_slots_expended`;
function parseInitiativeMode(style) {
	if (/kl|disadv/i.test(style)) return { disadvantage: true };
	return /kh|adv/i.test(style) ? { advantage: true } : {};
}
var MAX_LABEL_LENGTH = 40;
var truncateLabel = (text) => text.trim().slice(0, MAX_LABEL_LENGTH);
function buildRollModifier(total, extraBonuses) {
	const base = parseFormula(total || "0");
	const unparsedModifiers = base ? [] : [truncateLabel(total)];
	const bonuses = extraBonuses.flatMap(({ name, expression }) => {
		const formula = parseFormula(expression || "0");
		const label = truncateLabel(formula && !formula.dice ? name : `${name} ${expression.trim()}`);
		if (!formula) unparsedModifiers.push(label);
		return formula?.dice || formula?.flat ? { ...formula, label } : [];
	});
	return { flat: 0, ...base, bonuses, unparsedModifiers };
}
var parseChallengeRating = (text) => parseInt(text.slice(0, 2), 10) || 0;

// src/sheets/2014/bonuses.ts
var CHECK_DISADVANTAGE_LEVEL = 1;
var SAVE_DISADVANTAGE_LEVEL = 3;
var MAX_MODIFIER_LENGTH = 1e3;
var MAX_REFERENCE_COUNT = 20;
var REFERENCE_PATTERN = /@\{(?:([^{}|]+)\|(?!max\}))?([^{}|]+)(\|max)?\}/;
var ABILITY_MODIFIER_PATTERN = /^(strength|dexterity|constitution|intelligence|wisdom|charisma)_mod$/;
function readField(characterId, name, property) {
	const value = readAttribute(characterId, name, property);
	const ability = ABILITY_MODIFIER_PATTERN.exec(name)?.[1];
	if (!ability || value && value !== "0") return value;
	const score = toHp(readAttribute(characterId, ability)) ?? 10;
	return String(Math.floor((score - 10) / 2));
}
function expandReferences(characterId, text) {
	for (let count = 0; count < MAX_REFERENCE_COUNT; count++) {
		const [reference, ownerName, name, max] = REFERENCE_PATTERN.exec(text) ?? [];
		if (!reference || !name) break;
		const ownerId = ownerName ? getAllCharacters().find((character) => getTextProperty(character, "name") === ownerName)?.id : characterId;
		const value = ownerId && readField(ownerId, name, max ? "max" : void 0);
		if (!value) break;
		const qualifiedValue = ownerName ? value.replace(/@\{(?=[^{}|]+\})/g, () => `@{${ownerName}|`) : value;
		text = text.replace(reference, () => qualifiedValue.slice(0, MAX_MODIFIER_LENGTH));
	}
	return text;
}
function hasBalancedBrackets(text) {
	const unlabeledText = text.replace(/\[[^[\]]*\]/g, "");
	return unlabeledText.split(/[([{]/).length === unlabeledText.split(/[)\]}]/).length;
}
function parseGlobalModifier(characterId, globalModifier) {
	const rows = [];
	const expression = globalModifier.replace(/^\[\[([^]*)\]\]$/, "$1");
	for (const segment of expression.slice(0, MAX_MODIFIER_LENGTH).split(/(?<=\])\+/)) {
		const startsRow = !rows.length || hasBalancedBrackets(rows[rows.length - 1]);
		rows.push(startsRow ? segment : `${rows.pop()}+${segment}`);
	}
	return rows.filter(Boolean).map((row) => {
		const [, formula = row, name] = /^([^]*)\[([^[\]]*)\]$/.exec(row) ?? [];
		return { name: name || "global modifier", expression: expandReferences(characterId, formula) };
	});
}
var Bonuses2014 = class {
	constructor(characterId) {
		this.characterId = characterId;
	}
	readValue(name) {
		return readAttribute(this.characterId, name);
	}
	/** A bonus can be a formula: `npc_perception` is "@{wisdom_mod}" by default. */
	readBonus(name) {
		return expandReferences(this.characterId, readField(this.characterId, name));
	}
	buildD20Modifier(total, globalModifier, disadvantageFromLevel) {
		return {
			...buildRollModifier(total, parseGlobalModifier(this.characterId, globalModifier)),
			lucky: this.readValue("halflingluck_flag") === "1",
			disadvantage: (toHp(this.readValue("exhaustion_level")) ?? 0) >= disadvantageFromLevel
		};
	}
	/** An ability check's button has Jack of All Trades, and no global modifier. */
	getSaveModifier(rollType) {
		switch (rollType) {
			case "death-save":
				return this.buildD20Modifier(
					this.readBonus("death_save_bonus"),
					this.readValue("global_save_mod"),
					SAVE_DISADVANTAGE_LEVEL
				);
			case "constitution":
				return this.buildD20Modifier(
					this.readBonus("constitution_mod") + this.readBonus("jack_bonus"),
					"",
					CHECK_DISADVANTAGE_LEVEL
				);
		}
	}
	getProficiencyBonus() {
		if (this.readValue("npc") === "1")
			return getProficiencyForChallenge(parseChallengeRating(this.readValue("npc_challenge")));
		const proficiencyFormula = parseFormula(this.readBonus("pb")) ?? { flat: 0 };
		const divisor = proficiencyFormula.dice ? 2 : 1;
		return Math.max(2, Math.floor(rollFormula(rollHighestFace, proficiencyFormula) / divisor));
	}
	/** Older sheets have no `reliable_talent`, and `readAttribute` would log an error for it. */
	getReliableTalentFloor(skill) {
		const floor = toHp(findAttribute(this.characterId, "reliable_talent")?.get("current"));
		return floor && /^[^0]/.test(this.readValue(`${skill}_prof`)) ? Math.min(20, floor) : void 0;
	}
	async readSkillModifier(skill) {
		const isMonster = this.readValue("npc") === "1";
		const field = isMonster ? `npc_${skill}` : `${skill}_bonus`;
		const skillTotal = (isMonster || findAttribute(this.characterId, field)) && this.readBonus(field);
		const total = skillTotal || this.readBonus(`${SKILL_ABILITIES[skill]}_mod`);
		const floor = isMonster ? void 0 : this.getReliableTalentFloor(skill);
		const globalModifier = this.readValue("global_skill_mod");
		return { ...this.buildD20Modifier(total, globalModifier, CHECK_DISADVANTAGE_LEVEL), floor };
	}
	/** Reads every attribute, but is called only for damage rolled in a Last Stand. */
	getCriticalDice(attackKey) {
		const fields = new Map(
			getAttributes(this.characterId).map((attribute) => [
				getTextProperty(attribute, "name"),
				getTextProperty(attribute, "current")
			])
		);
		const [nameField = ""] = [...fields].find(
			([name, value]) => /^repeating_attack_.+_atkname$/.test(name) && normalizeName(value) === attackKey
		) ?? [];
		const getMaximizedValue = (name) => {
			const formula = parseFormula(expandReferences(this.characterId, fields.get(name) ?? ""));
			return formula && rollFormula(rollHighestFace, formula) || void 0;
		};
		return {
			dmg1: getMaximizedValue(nameField.replace(/atkname$/, "dmgcustcrit")),
			dmg2: getMaximizedValue(nameField.replace(/atkname$/, "dmg2custcrit")),
			globaldamage: getMaximizedValue("global_damage_mod_crit")
		};
	}
	async readInitiativeModifier() {
		const flat = parseFormula(this.readBonus("initmod"))?.flat ?? 0;
		return { flat, ...parseInitiativeMode(this.readValue("initiative_style")) };
	}
};

// src/roll20/ttl-map.ts
var TtlMap = class {
	constructor(ttlMs) {
		this.ttlMs = ttlMs;
		this.entries = new Map();
	}
	set(key, value) {
		const entry = { value };
		this.entries.set(key, entry);
		scheduleTimeout(this.ttlMs, () => {
			if (this.entries.get(key) === entry) this.entries.delete(key);
		});
	}
	get(key) {
		return this.entries.get(key)?.value;
	}
	/** Removes the entry for `key`, and returns its value. */
	take(key) {
		const value = this.get(key);
		this.entries.delete(key);
		return value;
	}
};

// src/sheets/2014/boxes.ts
var FIELD_PREFIXES = { successes: "deathsave_succ", failures: "deathsave_fail" };
var getBoxFieldNames = (kind) => [1, 2, 3].map((box) => FIELD_PREFIXES[kind] + box);
var getBoxKind = (name) => BOX_KINDS.find((kind) => name.startsWith(FIELD_PREFIXES[kind]));
var recentRollsByCharacterId = new TtlMap(PAIRED_CHANGE_WINDOW_MS);
var Boxes2014 = class {
	constructor(characterId, editQueue) {
		this.characterId = characterId;
		this.editQueue = editQueue;
	}
	isTicked(name) {
		return ["on", "1"].includes(readAttribute(this.characterId, name));
	}
	countTicked(kind) {
		return getBoxFieldNames(kind).filter((name) => this.isTicked(name)).length;
	}
	get tickedCounts() {
		return { successes: this.countTicked("successes"), failures: this.countTicked("failures") };
	}
	handleBoxChange(name, kind) {
		this.lastWritten = void 0;
		const lazyEdit = () => recentRollsByCharacterId.get(this.characterId) ? { type: "display" } : { type: "boxes", boxes: { [kind]: this.countTicked(kind) } };
		this.editQueue.add(lazyEdit, this.isTicked(name) ? 0 : PAIRED_CHANGE_WINDOW_MS);
	}
	write(boxes) {
		if (isJsonEqual(boxes, this.lastWritten)) return;
		this.lastWritten = boxes;
		for (const kind of BOX_KINDS) {
			getBoxFieldNames(kind).forEach((name, index) => {
				const shouldBeTicked = index < boxes[kind];
				if (shouldBeTicked !== this.isTicked(name))
					writeAttribute(this.characterId, name, { current: shouldBeTicked ? "on" : "0" });
			});
		}
	}
	/** The sheet's button ticks no box, but the OGL Companion script does, together with the roll. */
	expectTick() {
		this.lastWritten = void 0;
		recentRollsByCharacterId.set(this.characterId, true);
	}
};

// src/sheets/shields.ts
var MAX_NAME_LENGTH2 = 200;
var SHIELD_WORDS = "shields?|boucliers?|escudos?|schilde?|schilden|scud[oi]|escuts?|tarcz[ae]|sk\xF6ld|skjold|kilpi|pajzs|kalkan|\u0161t\xEDt|\u0449\u0438\u0442\u044B?|\u76FE\u724C?|\u30B7\u30FC\u30EB\u30C9|\uBC29\uD328";
var SHIELD_WORD_PATTERN = new RegExp(SHIELD_WORDS, "i");
var SHIELD_NAME_PATTERN = new RegExp(
	`(${SHIELD_WORDS})( ?($|[,(+])| (of|en|de|du|di|aus|des|van) )`,
	"i"
);
var NON_ARMOR_PATTERN = /scroll|spell|potion|\bring\b|\bwand\b|weapon|wondrous|parchemin|pergami|rolle\b/i;
var WOOD_PATTERN = /wood|bois|made[i]?ra|holz|h\u00f6lzern|legno|hout|drewn|\u0434\u0435\u0440\u0435\u0432|\u6728|fusta|tr\u00e4sk\u00f6ld|tr[\u00e6e]skjold|puu(kilpi|inen)|\bfa ?pajzs|ah\u015fap|tahta|d\u0159ev|\u30a6\u30c3\u30c9|\ub098\ubb34/i;
var SMITH_PATTERN = /forgeron|herrer|ferreir|schmied|\bsmid|fabbro|\bferrer|kowal|\bsmed|sep\u00e4|sepp\u00e4|kov\u00e1cs|demirci|kov\u00e1\u0159|\u043a\u0443\u0437\u043d\u0435|\u043a\u043e\u0432\u0430\u043b|[\u94c1\u9435]\u5320|\u935b\u51b6|\ub300\uc7a5/i;
var WOODCARVER_PATTERN = /menuisier|sur bois|[e\u00e9]b[ae\u00e9]nist|talla\w* (de |en )?madera|tallist|entalh|schnitz|houtsn|intagli|snycer|snid|skj?\u00e6r|puunveist|farag|oyma|\u0159ezb|\u0440\u0435\u0437\u0447\u0438\u043a|\u0440\u0435\u0437\u044c\u0431|\u0440\u0456\u0437\u044c\u0431|\u6728[\u96d5\u5f6b]|\ubaa9\uac01|\ubaa9\uacf5\uc608/i;
var STAT_BLOCK_ITEM_ID = "stat-block";
function parseShieldName(name) {
	const plus = /(?<!\bac:? ?)\+ ?([1-5])(?!\d| ?(to )?ac\b)/i.exec(
		name.slice(0, MAX_NAME_LENGTH2)
	)?.[1];
	return { wooden: WOOD_PATTERN.test(name), plus: Number(plus ?? 0) };
}
function withEnglishToolNames(tool) {
	return [
		tool,
		...SMITH_PATTERN.test(tool) ? [SHIELD_PRESETS.metal.tool] : [],
		...WOODCARVER_PATTERN.test(tool) ? [SHIELD_PRESETS.wood.tool] : []
	];
}
function isShieldItem(name, type) {
	if (SHIELD_WORD_PATTERN.test(type)) return true;
	const normalizedName = name.slice(0, MAX_NAME_LENGTH2).replace(/\s+/g, " ").trim();
	const matchIndex = normalizedName.search(SHIELD_NAME_PATTERN);
	const prefix = normalizedName.slice(0, matchIndex);
	return matchIndex >= 0 && !NON_ARMOR_PATTERN.test(`${type} ${prefix}`) && !/\bof\b/i.test(prefix);
}
function mayUseShields(armorProficiencies) {
	const isOtherArmor = (name) => /\b(armou?rs?|light|medium|heavy)\b/i.test(name) && !SHIELD_WORD_PATTERN.test(name);
	return !armorProficiencies.length || !armorProficiencies.every(isOtherArmor);
}
var mentionsArmor = (text) => /\barmou?r\b/i.test(text) || SHIELD_WORD_PATTERN.test(text);
function parseStatBlockShields(text) {
	const name = text.split(",").find((part) => isShieldItem(part, ""));
	return name ? [{ itemId: STAT_BLOCK_ITEM_ID, ...parseShieldName(name), wielded: true }] : [];
}

// src/sheets/2014/gear.ts
var ROW_FIELD_PATTERN = /^repeating_(inventory|proficiencies|tool)_(.+)_(itemname|itemmodifiers|equipped|name|prof_type|toolname)$/i;
var SIMPLE_PROFICIENCIES_FIELD = "other_proficiencies_and_languages";
var isGearField = (name) => ROW_FIELD_PATTERN.test(name) || name === "npc_actype" || name === SIMPLE_PROFICIENCIES_FIELD;
var getEquippedFieldName = (itemId) => `repeating_inventory_${itemId}_equipped`;
var parseItemType = ({ itemmodifiers = "" }) => /item type ?:([^,]*)/i.exec(itemmodifiers)?.[1] ?? "";
var parseAcBonus = (modifiers) => sum(
	[...modifiers.matchAll(/\bac ?:? ?([+-]?) ?(\d\d?)/gi)].map(
		([, sign, digits]) => Number(sign + digits)
	)
);
function readGearFields(characterId) {
	const rowsById = new Map();
	const fields = {};
	for (const attribute of getAttributes(characterId)) {
		const name = getTextProperty(attribute, "name");
		if (!isGearField(name)) continue;
		const value = getTextProperty(attribute, "current").trim();
		const [, section, rowId, field] = ROW_FIELD_PATTERN.exec(name) ?? [];
		if (!rowId || !field) fields[name] = value;
		else
			rowsById.set(rowId, { ...rowsById.get(rowId), section, rowId, [field.toLowerCase()]: value });
	}
	return { rows: [...rowsById.values()], fields };
}
function getInventoryShields(rows) {
	return rows.filter(
		(row) => row.section === "inventory" && isShieldItem(row.itemname ?? "", parseItemType(row))
	).map(({ rowId, itemname = "", itemmodifiers = "", equipped }) => ({
		itemId: rowId,
		...parseShieldName(itemname),
		// An item that was never unequipped has no `equipped` attribute.
		wielded: equipped !== "0",
		ac: parseAcBonus(itemmodifiers)
	}));
}
function readGear(characterId) {
	const { rows, fields } = readGearFields(characterId);
	const proficiencies = [
		...rows.flatMap((row) => row.toolname ?? row.name ?? []),
		...(fields[SIMPLE_PROFICIENCIES_FIELD] ?? "").split(/[\n,;]/)
	];
	const armorProficiencies = [
		...rows.filter((row) => /armor/i.test(row.prof_type ?? "")).map((row) => row.name ?? ""),
		...proficiencies.filter(mentionsArmor)
	];
	return {
		shields: [...getInventoryShields(rows), ...parseStatBlockShields(fields.npc_actype ?? "")],
		proficient: mayUseShields(armorProficiencies.filter(Boolean)),
		tools: proficiencies.flatMap(withEnglishToolNames)
	};
}

// src/sheets/2014/hit-dice.ts
function parseHitDice(rawCurrent, rawMax) {
	const max = parseInt(String(rawMax).slice(0, 3), 10) || 0;
	return { remaining: Math.min(toHp(rawCurrent) ?? max, max || Infinity), max };
}
function createHitDiceEdit(previous, current) {
	const remainingDelta = current.remaining - previous.remaining;
	const initialMaxDelta = current.max ? Math.max(0, remainingDelta) : 0;
	const maxDelta = previous.max ? current.max - previous.max : initialMaxDelta;
	if (!remainingDelta && !maxDelta) return void 0;
	return { type: "hit-dice", remainingDelta, maxDelta };
}

// src/sheets/2014/hp-field.ts
var BAR_SYNC_DELAY_MS = 500;
function createHpAttributeField(characterId) {
	const readLinkedBar = (property) => {
		const [linkedBar] = findLinkedBars(characterId, "hp");
		return linkedBar && readBar(linkedBar.token, linkedBar.bar, property);
	};
	const syncBar = (token, hp) => {
		const bar = findLinkedBar(token, "hp");
		if (bar && readBar(token, bar) !== hp) writeToken(token, { [`bar${bar}_value`]: hp });
	};
	const copyHpToBars = () => {
		const hp = toFieldHp(findAttribute(characterId, "hp")?.get("current"));
		if (hp !== void 0) for (const token of getCharacterTokens(characterId)) syncBar(token, hp);
	};
	return {
		resolve(changedAttribute) {
			const attribute = findAttribute(characterId, "hp", changedAttribute);
			return {
				getHp: () => attribute?.get("current") ?? readLinkedBar("value"),
				getMaxHp: () => toText(attribute?.get("max")).trim() || readLinkedBar("max")
			};
		},
		getTempHp: () => readAttribute(characterId, "hp_temp"),
		setHp(hp) {
			const staleBars = findLinkedBars(characterId, "hp").filter(
				({ token, bar }) => readBar(token, bar) !== hp
			);
			const snapshots = staleBars.map(({ token }) => snapshotToken(token));
			writeAttribute(characterId, "hp", { current: hp });
			staleBars.forEach(
				({ token, bar }, index) => writeToken(token, { [`bar${bar}_value`]: hp }, snapshots[index])
			);
			scheduleTimeout(BAR_SYNC_DELAY_MS, copyHpToBars);
		},
		setTempHp: (tempHp) => writeAttribute(characterId, "hp_temp", { current: tempHp }),
		syncBar
	};
}

// src/sheets/2014/override-writer.ts
var OverrideWriter2014 = class {
	constructor(characterId, sheet) {
		this.characterId = characterId;
		this.sheet = sheet;
		this.writesAc = true;
	}
	get acFieldName() {
		return this.sheet.isMonster() ? "npc_ac" : "ac";
	}
	get equippedShields() {
		const { shields } = this.sheet.getGear();
		return shields.filter(({ itemId, wielded }) => wielded && itemId !== STAT_BLOCK_ITEM_ID);
	}
	writeField(name, value) {
		const originalValue = readAttribute(this.characterId, name);
		writeAttribute(this.characterId, name, { current: value });
		this.sheet.recordOwnWrite(name);
		return { name, originalValue, writtenValue: value };
	}
	isInEffect({ name, writtenValue }) {
		const attribute = findAttribute(this.characterId, name);
		return !!attribute && getTextProperty(attribute, "current") === writtenValue;
	}
	/** While a spent hero's AC is overridden with 0, `delta` is added to the original AC. */
	adjustAc(delta) {
		const { overrides } = getSheetWriteRecord(this.characterId);
		const acOverride = overrides.ac?.find((override2) => this.isInEffect(override2));
		const originalAc = toHp(
			acOverride?.originalValue ?? readAttribute(this.characterId, this.acFieldName)
		);
		if (originalAc === void 0) return [];
		const override = this.writeField(this.acFieldName, String(originalAc + delta));
		return [{ ...override, originalValue: String(originalAc) }];
	}
	/**
	 * Writes `value` to a shield's `equipped` field, and adds `acDelta` to the AC. The sheet workers
	 * would recompute the AC, replacing a typed 21 with their own 16, and would not update a custom
	 * AC. So they run only if `acDelta` is 0 (unknown) or a second shield is equipped.
	 */
	writeEquipped(name, value, acDelta) {
		const adjustsAcDirectly = acDelta !== 0 && this.equippedShields.every(({ itemId }) => getEquippedFieldName(itemId) === name);
		writeAttribute(this.characterId, name, { current: value }, { withWorker: !adjustsAcDirectly });
		this.sheet.recordOwnWrite(name);
		return adjustsAcDirectly ? this.adjustAc(acDelta) : [];
	}
	unequipShield(effect) {
		const shield = this.equippedShields.find(({ itemId }) => effect === `unequip:${itemId}`) ?? this.equippedShields[0];
		if (!shield) return [];
		const name = getEquippedFieldName(shield.itemId);
		return [
			{ name, originalValue: "1", writtenValue: "0" },
			...this.writeEquipped(name, "0", -(shield.ac ?? 0))
		];
	}
	reequipShield([equippedOverride, acOverride]) {
		if (!equippedOverride || !this.isInEffect(equippedOverride)) return;
		const acDelta = acOverride ? Number(acOverride.originalValue) - Number(acOverride.writtenValue) : 0;
		this.writeEquipped(equippedOverride.name, equippedOverride.originalValue, acDelta);
	}
	refillSpellSlots(level) {
		const readCount = (name) => toHp(readAttribute(this.characterId, name)) ?? 0;
		const fieldName = getSpellSlotsFieldName(level);
		const totalSlots = readCount(`lvl${level}_slots_total`);
		return totalSlots > readCount(fieldName) ? [this.writeField(fieldName, String(totalSlots))] : [];
	}
	refillHitDice() {
		const { remaining, max } = this.sheet.readHitDice();
		const refilledCount = Math.min(max, remaining + Math.max(1, Math.floor(max / 2)));
		return refilledCount > remaining ? [this.writeField("hit_dice", String(refilledCount))] : [];
	}
	/** The sheet's other resources may be ammunition, which no rest refills. */
	refillClassResource() {
		const attribute = findAttribute(this.characterId, "class_resource");
		if (!attribute) return [];
		const maxText = expandReferences(this.characterId, getTextProperty(attribute, "max"));
		const maxCount = parseFormula(maxText)?.flat ?? 0;
		const remainingCount = toHp(attribute.get("current")) ?? 0;
		return maxCount > Math.max(0, remainingCount) ? [this.writeField("class_resource", String(maxCount))] : [];
	}
	refillResources() {
		return [
			...this.refillHitDice(),
			...SPELL_LEVELS.flatMap((level) => this.refillSpellSlots(level)),
			...this.refillClassResource()
		];
	}
	async applyOverrides(effect, existingOverrides) {
		if (effect === "refill") return existingOverrides ?? this.refillResources();
		if (effect !== "dc" && effect !== "ac") return existingOverrides ?? this.unequipShield(effect);
		if (existingOverrides?.some((override) => this.isInEffect(override))) return existingOverrides;
		if (effect === "ac") return [this.writeField(this.acFieldName, "0")];
		return [this.writeField("spell_save_dc", String(LAST_STAND_DC))];
	}
	async revertOverrides(effect, overrides) {
		if (effect.startsWith("unequip")) return this.reequipShield(overrides);
		for (const override of overrides)
			if (this.isInEffect(override)) this.writeField(override.name, override.originalValue);
	}
};

// src/sheets/2014/sheet.ts
var Sheet2014 = class {
	constructor(characterId) {
		this.characterId = characterId;
		this.editQueue = new EditQueue(this.characterId);
		this.hitPoints = new DirectHitPoints(
			this.characterId,
			createHpAttributeField(this.characterId)
		);
		this.bonuses = new Bonuses2014(this.characterId);
		this.boxes = new Boxes2014(this.characterId, this.editQueue);
		this.overrideWriter = new OverrideWriter2014(this.characterId, this);
	}
	readHitDice() {
		return parseHitDice(
			readAttribute(this.characterId, "hit_dice"),
			readAttribute(this.characterId, "hit_dice", "max")
		);
	}
	recordOwnWrite(name) {
		if (isGearField(name)) this.cachedGear = readGear(this.characterId);
		if (name === "hit_dice") this.lastHitDice = this.readHitDice();
	}
	isMonster() {
		return readAttribute(this.characterId, "npc") === "1";
	}
	hasHp() {
		return !!findAttribute(this.characterId, "hp");
	}
	handleAttributeChange(name, attribute, prev) {
		const boxKind = getBoxKind(name);
		if (boxKind) this.boxes.handleBoxChange(name, boxKind);
		else if (name === "hp") this.hitPoints.handleAttributeChange(attribute, prev);
		else if (name === "hp_temp") this.hitPoints.detectTempHpChange();
		else if (name === "hit_dice") {
			this.lastHitDice ?? (this.lastHitDice = prev && parseHitDice(prev.current, prev.max));
			this.detectChanges();
		} else if (name === "npc") this.editQueue.add({ type: "display" });
		else if (isGearField(name)) this.handleGearChange();
	}
	handleGearChange() {
		const previousGear = this.cachedGear;
		this.cachedGear = void 0;
		if (!previousGear) return;
		this.editQueue.add(
			() => isJsonEqual(previousGear, this.getGear()) ? void 0 : { type: "gear", previousGear }
		);
	}
	detectChanges() {
		const hitDice = this.readHitDice();
		this.lastHitDice ?? (this.lastHitDice = hitDice);
		if (isJsonEqual(this.lastHitDice, hitDice)) return;
		this.editQueue.add(() => {
			const previous = this.lastHitDice ?? hitDice;
			this.lastHitDice = this.readHitDice();
			return createHitDiceEdit(previous, this.lastHitDice);
		}, PAIRED_CHANGE_WINDOW_MS);
	}
	refreshCache() {
		this.cachedGear = void 0;
	}
	getGear() {
		return this.cachedGear ?? (this.cachedGear = readGear(this.characterId));
	}
	setMaxHp(maxHp) {
		writeAttribute(this.characterId, "hp", { max: maxHp });
	}
	getHpLink() {
		return writeAttribute(this.characterId, "hp", {}).id;
	}
};
var SHEET_2014 = {
	name: "ogl5e",
	create: (characterId) => new Sheet2014(characterId),
	watchesAttribute: (name) => ["hp", "hp_temp", "hit_dice", "npc"].includes(name) || !!getBoxKind(name) || isGearField(name)
};

// src/sheets/sheet.ts
var SheetTimeoutError = class extends RuleViolationError {
	constructor() {
		super({ reason: "sheet-timeout" });
	}
};

// src/sheets/2024/sync/timings.ts
var SHEET_TIMEOUTS_MS = {
	/**
	 * The interval between reads while the sheet and the bars differ. It is five times as long after
	 * `barWriteDelay`.
	 */
	pollInterval: 50,
	/** The delay before the script writes `store`, in case the sheet is about to save it too. */
	storeWriteDelay: 500,
	/**
	 * If the sheet overwrites the script's `store` with its old copy, it does so within this time.
	 */
	lostUpdateWindow: 1e3,
	/** The death save button's tick and its roll are this far apart at most, in either order. */
	tickWindow: 1e3,
	/** Bars are written once the sheet has the new value, or at the latest after this delay. */
	barWriteDelay: 1e3,
	/** The maximum latency from a bar to the sheet. A value may also never arrive. */
	barToSheet: 1500,
	/** After the sheet clamps a hit to 0, a bar receives the -9 within this time, if at all. */
	overflowWindow: 2e3,
	/** The maximum latency from the sheet to a bar. Keep it longer than `overflowWindow`. */
	sheetToBar: 2500,
	readTimeout: 4e3,
	/** After this time, the GM is asked to make the write manually. */
	writeTimeout: 5e3,
	/** A write that arrives within this time is recognized as the script's, not as an edit. */
	lateWriteWindow: 2e4
};

// src/sheets/2024/items.ts
function tryReadNamedSheetValue(characterId, name) {
	const toItemText = (value) => typeof value === "object" || value === void 0 ? "" : `${value}`;
	return withTimeout(
		SHEET_TIMEOUTS_MS.readTimeout,
		readSheetItem(characterId, name).then(toItemText)
	);
}
async function readNamedSheetValue(characterId, name) {
	const value = await tryReadNamedSheetValue(characterId, name);
	if (value === void 0) throw new SheetTimeoutError();
	return value;
}

// src/sheets/2024/store.ts
function readSheetStore(characterId, changedAttribute) {
	const rawValue = findAttribute(characterId, "store", changedAttribute)?.get("current");
	const store = typeof rawValue === "string" ? parseJson(rawValue) : rawValue;
	return isJsonObject(store) ? store : void 0;
}
function getWritableValues({ hitpoints }) {
	const { successes, failures, open } = hitpoints?.deathSaves ?? {};
	return {
		tempHp: toHp(hitpoints?.tempHP) ?? 0,
		successes: toHp(successes) ?? 0,
		failures: toHp(failures) ?? 0,
		open: Number(open === true)
	};
}
function withWritableValues(store, { tempHp, ...boxes }) {
	const hitpoints = { ...store.hitpoints };
	if (tempHp !== void 0) hitpoints.tempHP = tempHp;
	if (Object.keys(boxes).length) {
		const { successes, failures, open } = { ...getWritableValues(store), ...boxes };
		hitpoints.deathSaves = { ...hitpoints.deathSaves, successes, failures, open: open === 1 };
	}
	return { ...store, hitpoints };
}
var getVolatileStoreParts = ({ hitpoints, rest, spellSlots }) => ({
	hitpoints,
	rest,
	spellSlots
});
function getCharacterBuild(store) {
	const hitpoints = { ...store.hitpoints, currentHP: 0, tempHP: 0, deathSaves: 0 };
	return { ...store, hitpoints, rest: 0, spellSlots: 0 };
}
function getUsedHitDice({ rest }) {
	return sum(
		Object.values(rest?.usedHitDiceData ?? {}).map((pool) => toHp(pool?.usedHitDice) ?? 0)
	);
}
var SPELL_LEVEL_KEYS = "FIRST SECOND THIRD FOURTH FIFTH SIXTH SEVENTH EIGHTH NINTH".split(" ");
function getRemainingSpellSlots({ spellSlots }, level) {
	return toHp(spellSlots?.currentByLevel?.[SPELL_LEVEL_KEYS[level - 1]]);
}
function isInactive({ type, _active, _attuned, equipData }) {
	if (type === "Condition" || type === "Effect") return !_active;
	if (type === "Attunement") return !_attuned;
	return !!equipData && equipData.equippable !== false && !equipData.equipped;
}
function findActiveIntegrants({ integrants }, type) {
	const integrantsById = integrants?.integrants ?? {};
	const isDisabled = (integrant) => integrant._enabled === false || type !== "Item" && isInactive(integrant);
	return Object.entries(integrantsById).flatMap(([id, integrant]) => {
		if (integrant?.type !== type) return [];
		const chain = new Set([integrant]);
		for (const { parentID = "" } of chain)
			if (integrantsById[parentID]) chain.add(integrantsById[parentID]);
		return [...chain].some(isDisabled) ? [] : [{ ...integrant, id }];
	});
}
function getStoreGear(store) {
	const getProficiencies = (category) => findActiveIntegrants(store, "Proficiency").filter((integrant) => integrant.category === category).map((integrant) => String(integrant.proficiency ?? integrant.name));
	const shields = findActiveIntegrants(store, "Item").filter(({ shieldData, name }) => shieldData ?? isShieldItem(String(name), "")).map(({ id, name, equipData }) => ({
		itemId: id,
		...parseShieldName(String(name)),
		wielded: !!equipData?.equipped
	}));
	return {
		shields: [...shields, ...parseStatBlockShields([store.npc?.gear, store.npc?.acNotes].join())],
		proficient: mayUseShields(getProficiencies("Armor")),
		tools: getProficiencies("Tool").flatMap(withEnglishToolNames)
	};
}

// src/sheets/2024/bonuses.ts
var ROLL_CATEGORIES = {
	"death-save": { itemName: "death_save_bonus", categories: ["Saving Throw"], names: ["Death"] },
	constitution: {
		itemName: "constitution_mod",
		categories: ["Ability Check"],
		names: ["Constitution"]
	}
};
var PREFETCHED_BONUS_ITEMS = [
	...Object.values(ROLL_CATEGORIES).map(({ itemName }) => itemName),
	"pb",
	"npc_challenge"
];
var mentionsAny = (list, terms) => terms.some((term) => normalizeName(String(list)).includes(normalizeName(term)));
var hasPrerequisites = (cascades) => Object.keys(cascades ?? {}).length > 0;
function getPermanentRollMode(store, { categories, names }) {
	const details = findActiveIntegrants(store, "Roll Bonus").filter(({ cascades, situation }) => !hasPrerequisites(cascades) && !situation).filter(({ bonusCategory }) => mentionsAny(bonusCategory, categories)).filter(
		({ bonusName = "" }) => !normalizeName(String(bonusName)) || mentionsAny(bonusName, names)
	).map(({ bonusDetails }) => bonusDetails);
	return {
		...details.includes("Keep Highest") && { advantage: true },
		...details.includes("Keep Lowest") && { disadvantage: true }
	};
}
var Bonuses2024 = class {
	constructor(characterId, sheet) {
		this.characterId = characterId;
		this.sheet = sheet;
	}
	buildD20Modifier(total, rollCategory) {
		const { store } = this.sheet;
		const effects = findActiveIntegrants(store, "Effect").filter(
			(effect) => !hasPrerequisites(effect.cascades) && mentionsAny(effect.category, rollCategory.categories)
		).map(({ name, diceValue }) => ({
			name: toText(name) || "effect",
			expression: toText(diceValue)
		}));
		const exhaustionLevel = sum(
			findActiveIntegrants(store, "Exhaustion").map(({ value }) => toHp(value) ?? 0)
		);
		const exhaustion = exhaustionLevel > 0 ? 2 * exhaustionLevel : void 0;
		return {
			...buildRollModifier(total, effects),
			...getPermanentRollMode(store, rollCategory),
			exhaustion
		};
	}
	getSaveModifier(rollType) {
		const total = this.sheet.prefetchedItems[ROLL_CATEGORIES[rollType].itemName];
		const modifier = this.buildD20Modifier(total ?? "", ROLL_CATEGORIES[rollType]);
		if (!total) modifier.bonuses?.unshift({ label: "the sheet did not answer", flat: 0 });
		return modifier;
	}
	getProficiencyBonus() {
		const { pb, npc_challenge: challenge = "" } = this.sheet.prefetchedItems;
		if (this.sheet.isMonster()) return getProficiencyForChallenge(parseChallengeRating(challenge));
		return Math.max(2, toHp(pb) ?? 0);
	}
	/** Reads the total of `skill` in a monster's stat block, which `<skill>_bonus` may ignore. */
	async readStatBlockSkill(skill) {
		const name = `npc_${skill}`;
		const isListed = () => skill === "perception" || isSheetItem(`${name}_flag`);
		if (!this.sheet.isMonster() || !isListed()) return "";
		const [flag, total] = await Promise.all([
			readNamedSheetValue(this.characterId, `${name}_flag`),
			readNamedSheetValue(this.characterId, name)
		]);
		return /^([1-9]|true|on)/.test(flag) ? total : "";
	}
	getReliableTalentFloor(skill) {
		const { store } = this.sheet;
		const isReliable = findActiveIntegrants(store, "Features").some(
			({ name }) => name === "Reliable Talent"
		);
		const isProficient = findActiveIntegrants(store, "Proficiency").some(
			({ proficiency, proficiencyLevel }) => mentionsAny(proficiency, [skill]) && /^(proficient|expert)/i.test(toText(proficiencyLevel))
		);
		return isReliable && isProficient ? 10 : void 0;
	}
	async readSkillModifier(skill) {
		const [statBlockTotal, total] = await Promise.all([
			this.readStatBlockSkill(skill),
			readNamedSheetValue(this.characterId, `${skill}_bonus`)
		]);
		const rollCategory = {
			categories: ["Skill", "Ability Check"],
			names: [skill, SKILL_ABILITIES[skill]]
		};
		return {
			...this.buildD20Modifier(statBlockTotal || total, rollCategory),
			floor: this.getReliableTalentFloor(skill)
		};
	}
	async readInitiativeModifier() {
		const names = ["initiative_bonus", "dexterity_mod", "initiative_style"];
		const [bonus, dexterity, style = ""] = await Promise.all(
			names.map((name) => readNamedSheetValue(this.characterId, name))
		);
		const totalBonus = toNumber(bonus);
		const flat = totalBonus === void 0 ? 0 : Math.round(totalBonus - (toNumber(dexterity) ?? 0));
		const permanentMode = getPermanentRollMode(this.sheet.store, {
			categories: ["Initiative"],
			names: []
		});
		return { flat, ...parseInitiativeMode(style), ...permanentMode };
	}
};

// src/sheets/2024/boxes.ts
var clampBoxCount = (count) => Math.max(0, Math.min(3, count));
var Boxes2024 = class {
	constructor(editQueue, writer) {
		this.editQueue = editQueue;
		this.writer = writer;
		this.expectedTick = new TtlMap(2 * SHEET_TIMEOUTS_MS.tickWindow);
	}
	get tickedCounts() {
		return {
			successes: clampBoxCount(this.lastValues?.successes ?? 0),
			failures: clampBoxCount(this.lastValues?.failures ?? 0)
		};
	}
	observeSheetValues(current, { isOwnWrite }) {
		const previous = this.lastValues;
		this.lastValues = current;
		if (!previous || isOwnWrite) return;
		const editedKinds = BOX_KINDS.filter((kind) => current[kind] !== previous[kind]);
		if (previous.open && !current.open) {
			this.editQueue.add({ type: "stabilize" }, SHEET_TIMEOUTS_MS.tickWindow);
		} else if (editedKinds.some((kind) => current[kind] > previous[kind]) && this.expectedTick.take("")) {
			this.editQueue.add({ type: "display" });
		} else if (editedKinds.length) {
			const boxes = Object.fromEntries(
				editedKinds.map((kind) => [kind, clampBoxCount(current[kind])])
			);
			this.editQueue.add({ type: "boxes", boxes }, SHEET_TIMEOUTS_MS.tickWindow);
		}
	}
	expectTick() {
		const queuedTick = this.editQueue.remove(({ type }) => type === "boxes");
		if (!queuedTick) this.expectedTick.set("", true);
	}
	write(boxes, { isDown: isDown2 }) {
		const target = { ...boxes, open: Number(isDown2) };
		const isAtTarget = (name) => (this.writer.getQueuedValue(name) ?? this.lastValues?.[name] ?? 0) === target[name];
		if (!BOX_KINDS.every(isAtTarget) || !isAtTarget("open")) this.writer.queueWrite(target);
	}
};

// src/sheets/2024/resources.ts
var FULL_RESOURCE = "full";
var REST_NAMES = ["Long Rest", "Short Rest"];
var getIntegrant = ({ integrants }, id) => integrants?.integrants?.[id] ?? void 0;
var getResourceValue = (store, id) => toText(getIntegrant(store, id)?.value);
function isResourceFull(store, id) {
	const { value, maxValueFormula } = getIntegrant(store, id) ?? {};
	return value === FULL_RESOURCE || value !== void 0 && value === maxValueFormula?.flatValue;
}
function isRefilledByLongRest({ recovery, recoveryRate }) {
	return REST_NAMES.some(
		(rest) => typeof recoveryRate === "string" ? recovery === rest && recoveryRate === "Full" : recoveryRate?.[rest]?.type === "Full"
	);
}
function findRefillableResources({ integrants }) {
	const values = {};
	for (const [id, integrant] of Object.entries(integrants?.integrants ?? {})) {
		if (integrant?.type !== "Resource" || integrant._enabled === false) continue;
		if (isRefilledByLongRest(integrant) && toNumber(integrant.value) !== void 0)
			values[id] = toText(integrant.value);
	}
	return values;
}
function withResourceValues(store, values) {
	const integrants = { ...store.integrants?.integrants };
	for (const [id, value] of Object.entries(values))
		if (integrants[id]) integrants[id] = { ...integrants[id], value: toNumber(value) ?? value };
	return { ...store, integrants: { ...store.integrants, integrants } };
}

// src/sheets/2024/sync/resource-writer.ts
var OVERRIDE_NAME_PREFIX = "resource:";
var MAX_RETRY_COUNT = 3;
var isResourceOverride = ({ name }) => name.startsWith(OVERRIDE_NAME_PREFIX);
var ResourceWriter = class {
	constructor(characterId, storeWriter) {
		this.characterId = characterId;
		this.storeWriter = storeWriter;
		/** Resolves once the latest write can no longer become a lost update. */
		this.verification = Promise.resolve();
	}
	readStore() {
		return readSheetStore(this.characterId) ?? {};
	}
	writeValues(writes) {
		return this.storeWriter.writeResources(
			Object.fromEntries(writes.map(({ id, value }) => [id, value]))
		);
	}
	async retryLostUpdates(writes, manualAction) {
		for (let retryCount = 0; ; retryCount++) {
			await sleep(SHEET_TIMEOUTS_MS.lostUpdateWindow);
			const store = this.readStore();
			const isLost = writes.every(
				({ id, previousValue }) => getResourceValue(store, id) === previousValue
			);
			if (!isLost) return;
			if (retryCount === MAX_RETRY_COUNT) return reportFailedWrite(this.characterId, manualAction);
			await this.writeValues(writes);
		}
	}
	/** Resolves after the first attempt, so that a restart during the retries keeps the overrides. */
	async write(writes, manualAction) {
		if (!writes.length) return;
		await this.writeValues(writes);
		this.verification = this.retryLostUpdates(writes, manualAction).catch(reportUnhandledError);
	}
	async refill() {
		await this.verification;
		const writes = Object.entries(findRefillableResources(this.readStore())).map(
			([id, previousValue]) => ({ id, previousValue, value: FULL_RESOURCE })
		);
		await this.write(writes, "refill the resources that a long rest restores");
		return writes.map(({ id, previousValue, value }) => ({
			name: OVERRIDE_NAME_PREFIX + id,
			originalValue: previousValue,
			writtenValue: value
		}));
	}
	/** A Resource that has been used since the refill keeps its value. */
	async revert(overrides) {
		await this.verification;
		const store = this.readStore();
		const writes = overrides.map(({ name, originalValue }) => {
			const id = name.slice(OVERRIDE_NAME_PREFIX.length);
			return { id, previousValue: getResourceValue(store, id), value: originalValue };
		}).filter(
			({ id, previousValue, value }) => isResourceFull(store, id) && previousValue !== value
		);
		await this.write(writes, "put the resources back as they were");
	}
};

// src/sheets/2024/override-writer.ts
var OverrideWriter2024 = class {
	constructor(characterId, resourceWriter, detectSheetChanges) {
		this.characterId = characterId;
		this.resourceWriter = resourceWriter;
		this.detectSheetChanges = detectSheetChanges;
		// A script can write this sheet's AC, but the written AC may persist after the effect ends.
		this.writesAc = false;
		/** While `true`, a change of Hit Dice is the script's own write, and does not indicate a rest. */
		this.isWriting = false;
	}
	readRemainingSlots(level) {
		return getRemainingSpellSlots(readSheetStore(this.characterId) ?? {}, level) ?? 0;
	}
	/** Returns whether the result of `readStoredValue` changed within `timeoutMs`. */
	async writeItem({
		name,
		value,
		readStoredValue,
		timeoutMs
	}) {
		const previousValue = readStoredValue();
		writeSheetItem(this.characterId, name, value).catch(noop);
		let elapsedMs = 0;
		while (readStoredValue() === previousValue && elapsedMs < timeoutMs) {
			await sleep(SHEET_TIMEOUTS_MS.pollInterval);
			elapsedMs += SHEET_TIMEOUTS_MS.pollInterval;
		}
		this.detectSheetChanges();
		return readStoredValue() !== previousValue;
	}
	async writeHitDice(remainingCount) {
		this.isWriting = true;
		const hasChanged = await this.writeItem({
			name: "hit_dice",
			value: remainingCount,
			readStoredValue: () => getUsedHitDice(readSheetStore(this.characterId) ?? {}),
			timeoutMs: SHEET_TIMEOUTS_MS.writeTimeout
		}).finally(() => this.isWriting = false);
		if (!hasChanged) throw new SheetTimeoutError();
	}
	async writeUsedSlots(level, usedCount) {
		const hasChanged = await this.writeItem({
			name: getSpellSlotsFieldName(level),
			value: usedCount,
			readStoredValue: () => this.readRemainingSlots(level),
			timeoutMs: SHEET_TIMEOUTS_MS.writeTimeout
		});
		if (!hasChanged) throw new SheetTimeoutError();
	}
	async refillSlots(level, usedCount) {
		if (usedCount === 0) return [];
		const originalCount = this.readRemainingSlots(level);
		await this.writeUsedSlots(level, 0);
		const refilledCount = this.readRemainingSlots(level);
		if (refilledCount <= originalCount) return [];
		const name = getSpellSlotsFieldName(level);
		return [{ name, originalValue: String(originalCount), writtenValue: String(refilledCount) }];
	}
	/** Runs `operation`. If the sheet times out, asks the GM to perform `manualAction`. */
	async runOrReportTimeout(manualAction, operation) {
		try {
			await operation();
		} catch (error) {
			if (!(error instanceof SheetTimeoutError)) throw error;
			reportFailedWrite(this.characterId, manualAction);
		}
	}
	async applyOverrides(effect, existingOverrides) {
		if (existingOverrides || effect !== "refill") return existingOverrides ?? [];
		const overrides = [];
		await this.runOrReportTimeout("refill Hit Dice and spell slots", async () => {
			const names = ["hit_dice", "hit_dice_max", ...SPELL_LEVELS.map(getSpellSlotsFieldName)];
			const values = await Promise.all(
				names.map((name) => readNamedSheetValue(this.characterId, name))
			);
			const [hitDice, maxHitDice = 0, ...slots] = values.map(toHp);
			if (hitDice !== void 0 && hitDice < maxHitDice) {
				await this.writeHitDice(maxHitDice);
				overrides.push({
					name: "hit_dice",
					originalValue: String(hitDice),
					writtenValue: String(maxHitDice)
				});
			}
			for (const level of SPELL_LEVELS)
				overrides.push(...await this.refillSlots(level, slots[level - 1] ?? 0));
		});
		return [...overrides, ...await this.resourceWriter.refill()];
	}
	async revertOverride({
		name,
		originalValue,
		writtenValue
	}) {
		const originalCount = Number(originalValue);
		if (name === "hit_dice") {
			const currentValue = await readNamedSheetValue(this.characterId, name);
			if (currentValue === writtenValue) await this.writeHitDice(originalCount);
			return;
		}
		const level = SPELL_LEVELS.find((candidate) => getSpellSlotsFieldName(candidate) === name) ?? 0;
		const remainingCount = this.readRemainingSlots(level);
		const isInEffect = writtenValue === String(remainingCount) || writtenValue === "0";
		if (isInEffect && remainingCount > originalCount)
			await this.writeUsedSlots(level, remainingCount - originalCount);
	}
	async revertOverrides(_effect, overrides) {
		await this.runOrReportTimeout("put Hit Dice and spell slots back as they were", async () => {
			for (const override of overrides)
				if (!isResourceOverride(override)) await this.revertOverride(override);
		});
		await this.resourceWriter.revert(overrides.filter(isResourceOverride));
	}
};

// src/rules/dice/roll-results.ts
function computeTotal(values, mods) {
	const kept = applyKeepDrop(values, mods);
	if (!mods?.success) return sum(kept);
	const { comp, point } = mods.success;
	return kept.filter((value) => meetsComparePoint(value, comp, point)).length;
}
function getMaximizedFaces({ dice = 0, sides = 0, fate }) {
	return Array(dice).fill(fate ? 1 : sides);
}
function formatMaximizedTerm(term) {
	if (term.type === "M") return String(term.expr);
	if (term.table) return `(${sum((term.results ?? []).map(({ v }) => v))})`;
	if (term.type === "R") return `(${computeTotal(getMaximizedFaces(term), term.mods)})`;
	if (term.type !== "G") return "";
	const members = term.rolls ?? [];
	if (members.length === 1 && (term.mods?.keep || term.mods?.drop)) {
		const faces = members.flat().flatMap(getMaximizedFaces);
		const modifierTotal = evaluateMaximizedTerms(members.flat()) - sum(faces);
		return `(${modifierTotal + computeTotal(faces, term.mods)})`;
	}
	return `(${computeTotal(members.map(evaluateMaximizedTerms), term.mods)})`;
}
function evaluateMaximizedTerms(terms) {
	return evaluateDiceExpression(terms.map(formatMaximizedTerm).join(" "));
}
function hasDice(terms) {
	return terms.some(
		(term) => term.type === "G" ? (term.rolls ?? []).some(hasDice) : term.dice && !term.table
	);
}
function getMaximizedTotal({ rolls = [] }) {
	return hasDice(rolls) ? toHp(Math.floor(evaluateMaximizedTerms(rolls))) : void 0;
}
function getMaximizedDiceSum({ rolls = [] }) {
	return sum(
		rolls.flatMap(
			(term) => term.type === "R" ? computeTotal(getMaximizedFaces(term), term.mods) : []
		)
	);
}
function splitAtLabels({ rolls = [] }) {
	const segments = [[]];
	for (const term of rolls) {
		if (term.type === "L") segments.push([]);
		else segments[segments.length - 1].push(term);
	}
	return segments.filter((terms) => terms.length).map((terms) => ({
		total: Math.floor(evaluateMaximizedTerms(terms)),
		criticalBonus: getMaximizedDiceSum({ rolls: terms })
	}));
}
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
function getKeptD20Faces({ rolls = [] }) {
	return rolls.flatMap(
		({ sides, results = [] }) => sides === 20 ? results.filter(({ d }) => !d).map(({ v }) => v) : []
	);
}

// src/rules/dice/extra-dice.ts
var getKeptMembers = ({ rolls = [], results = [] }) => rolls.filter((_, index) => rolls.length === 1 || !results[index]?.d);
function findExtraDiceTerms(terms) {
	return terms.flatMap((term) => {
		if (term.type === "G") return getKeptMembers(term).flatMap(findExtraDiceTerms);
		return term.type === "R" && term.dice && term.sides && term.sides !== 20 ? term : [];
	});
}
function evaluateTerms(terms, substitution) {
	const formatTerm = (term) => {
		if (term === substitution?.term) return `(${substitution.value})`;
		if (term.type === "M") return String(term.expr);
		if (term.type === "G")
			return `(${sum(getKeptMembers(term).map((member) => evaluateTerms(member, substitution)))})`;
		const keptFaces = (term.results ?? []).filter(({ d }) => !d).map(({ v }) => v);
		return term.type === "R" ? `(${sum(keptFaces)})` : "";
	};
	return evaluateDiceExpression(terms.map(formatTerm).join(" "));
}
function getExtraDice({ rolls = [] }) {
	return findExtraDiceTerms(rolls).flatMap((term) => {
		const totalWithoutTerm = evaluateTerms(rolls, { term, value: 0 });
		const getContribution = (substitution) => toHp(
			Math.trunc(Number((evaluateTerms(rolls, substitution) - totalWithoutTerm).toFixed(6)))
		) ?? 0;
		const flat = getContribution();
		const maximizedTotal = getContribution({ term, value: getMaximizedDiceSum({ rolls: [term] }) });
		return maximizedTotal ? { label: `${term.dice}d${term.sides}`, flat, maximizedTotal } : [];
	});
}
function withExtraDice(modifier, extraDice) {
	const bonuses = [...modifier.bonuses ?? []];
	for (const { label, flat } of extraDice) {
		const index = bonuses.findIndex(({ dice }) => dice === (flat < 0 ? `-${label}` : label));
		if (index >= 0) bonuses.splice(index, 1);
	}
	return { ...modifier, bonuses: [...bonuses, ...extraDice] };
}

// src/sheets/rolls/chat-roll.ts
function toD20Roll({ natural, total, unusedFace }) {
	if (natural === void 0 || total === void 0) return void 0;
	const bonus = Math.floor(total) - natural;
	return { natural, faces: [natural], bonus, source: "sheet", ...unusedFace && { unusedFace } };
}
var MAX_TITLE_LENGTH = 80;
var TITLE_PATTERNS = {
	"death-save": /^deathsav(e|ingthrow)$/,
	constitution: /^constitution(ability)?(check)?$/,
	"constitution-save": /^constitutionsav(e|ingthrow)$/,
	save: /^((strength|dexterity|intelligence|wisdom|charisma)sav(e|ingthrow)|savingthrow)$/,
	initiative: /^init(iative(roll|check)?)?$/,
	"hit-dice": /^hitdic?e/,
	attack: /^attack$/
};
function parseRollKind(title) {
	const [mainTitle = ""] = title.slice(0, MAX_TITLE_LENGTH).split("(");
	const name = normalizeName(mainTitle.replace(/-u\}/, ""));
	const skill = SKILL_NAMES.find(
		(skillName) => name.replace(/check$/, "") === normalizeName(skillName)
	);
	return skill ?? Object.keys(TITLE_PATTERNS).find(
		(kind) => TITLE_PATTERNS[kind].test(name)
	);
}
var containsDc = (text) => /\bDC ?:? ?(\d|\$\[\[)/.test(text);

// src/sheets/2024/card-html.ts
function splitHtml(html2) {
	return html2.split("<").map((segment) => {
		const [tag = "", text] = segment.split(">", 2);
		return { tag, text };
	});
}
function getHtmlAttribute(segment, name) {
	return segment?.tag.split(`${name}="`, 2)[1]?.split('"', 1)[0];
}

// src/sheets/2024/card-damage.ts
function parseDamageBreakdown(segments) {
	return segments.flatMap(
		({ tag, text }, index) => tag.includes("damage-breakdown__total") ? { type: segments[index - 1]?.text?.trim() ?? "", rolledTotal: toNumber(text) } : []
	);
}
function getOrderedResults(segments, { rolls = {} }) {
	const displayedNames = segments.flatMap(
		(segment) => getHtmlAttribute(segment, "data-rollname") ?? []
	);
	return [...new Set([...displayedNames, ...Object.keys(rolls)])].flatMap(
		(name) => rolls[name]?.results ?? []
	);
}
function maximizeByType(segments, message) {
	const entries = parseDamageBreakdown(segments);
	const results = getOrderedResults(segments, message);
	const isMatch = entries.length === results.length && results.every(({ total }, index) => total === entries[index].rolledTotal);
	if (!isMatch) return void 0;
	return results.map((result, index) => ({
		type: entries[index].type,
		total: getMaximizedTotal(result) ?? result.total,
		criticalBonus: getMaximizedDiceSum(result)
	}));
}

// src/sheets/2024/roll-card.ts
var KINDS_BY_ACTION = new Map([
	["death_save", "death-save"],
	["initiative", "initiative"]
]);
function parseCardHtml(html2) {
	const segments = splitHtml(html2);
	const findSegment = (substring) => segments.find(({ tag }) => tag.includes(substring));
	const category = getHtmlAttribute(findSegment("data-rollSubcategory"), "data-rollSubcategory") ?? "";
	return {
		title: findSegment("header__title")?.text?.trim() ?? "Roll",
		category,
		total: toNumber(getHtmlAttribute(findSegment("die__total--preferred"), "data-result")),
		segments,
		isDamage: category === "Damage" || html2.includes("header__title--damage"),
		statesDc: containsDc(segments.map(({ text }) => text).join(" "))
	};
}
function getCardKind({ title, category }) {
	if (category === "Attack") return "attack";
	return parseRollKind(title) ?? parseRollKind(`${title} ${category}`) ?? parseRollKind(category);
}
function parseD20Pair({ rolls = {} }) {
	const pair = rolls.Base?.results?.rolls?.find(({ sides, dice }) => sides === 20 && dice === 2);
	if (!pair) return void 0;
	const mode = pair.mods?.keep?.end === "l" ? "disadvantage" : "advantage";
	return { sheetFaces: pair.results?.map(({ v }) => v), [mode]: true };
}
function isHealingCard({ category, title, isDamage }, { action }) {
	return /^heal/i.test(category) || /^heal/i.test(toText(action?.args?.[2])) || isDamage && /\bHealing$/.test(title);
}
function maximizeCard(card, message) {
	const { rolls = {}, action } = message;
	const results = Object.values(rolls).flatMap((roll) => roll.results ?? []);
	if (!results.length) return { others: [] };
	const rolledSum = sum(results.map(({ total: total2 }) => total2));
	const modifierSum = (card.total ?? rolledSum) - rolledSum;
	const maximizedSum = sum(results.map((result) => getMaximizedTotal(result) ?? result.total));
	const total = toHp(modifierSum + maximizedSum);
	const isHealing = isHealingCard(card, message);
	if (total === void 0 || !(card.isDamage || isHealing)) return { roll: total, others: [] };
	const types = new Set(parseDamageBreakdown(card.segments).map(({ type }) => type));
	const wholePart = {
		type: isHealing ? "Healing" : [...types].join("/"),
		total,
		criticalBonus: sum(results.map(getMaximizedDiceSum))
	};
	const parts = types.size > 1 && maximizeByType(card.segments, message) || [wholePart];
	const isDoubled = action?.args?.[2] === "crit";
	const damageParts = isDoubled ? parts.map((part) => ({ ...part, criticalBonus: 0 })) : parts;
	return { damageParts, others: [] };
}
function parseRollCard(message) {
	const { content, rolls, characterId, action } = message;
	const card = parseCardHtml(content);
	const baseResults = rolls?.Base?.results;
	const rowId = toText(action?.args?.[0]);
	return {
		kind: KINDS_BY_ACTION.get(action?.action) ?? getCardKind(card),
		title: card.title,
		attackKey: rowId || card.title,
		characterId,
		natural: baseResults && getNaturalD20(baseResults),
		d20s: parseD20Pair(message),
		total: card.total,
		getExtraDice: () => Object.values(rolls ?? {}).flatMap(({ results }) => results ? getExtraDice(results) : []),
		statesDc: card.statesDc,
		getMaximizedTotals: () => maximizeCard(card, message)
	};
}

// src/sheets/2024/sync/change-detector.ts
function isDeepEqual(left, right) {
	if (Array.isArray(left) && Array.isArray(right))
		return left.length === right.length && left.every((element, index) => isDeepEqual(element, right[index]));
	if (!isJsonObject(left) || !isJsonObject(right)) return left === right;
	for (const key in left) if (!isDeepEqual(left[key], right[key])) return false;
	for (const key in right) if (!(key in left)) return false;
	return true;
}
var ChangeDetector = class {
	/** Stores a snapshot of `current`, and returns whether it differs from the previous one. */
	update(current) {
		if (isDeepEqual(current, this.snapshot)) return false;
		this.snapshot = cloneJson(current);
		return true;
	}
};

// src/sheets/2024/sync/pending-writes.ts
var PendingWrites = class {
	/** With `mayClampToZero`, a negative value can arrive as 0. */
	constructor({ mayClampToZero = false } = {}) {
		this.writes = [];
		this.mayClampToZero = mayClampToZero;
	}
	/**
	 * Expects `value` for `timeoutMs`. `isOwnWrite` marks a write by the script. Returns a function
	 * that removes this write and the earlier ones, because a write of 25 over 25 raises no event.
	 */
	expect(value, timeoutMs, { isOwnWrite = false } = {}) {
		const newWrite = { value, isOwnWrite };
		this.writes.push(newWrite);
		scheduleTimeout(timeoutMs, () => {
			this.writes = this.writes.filter((write) => write !== newWrite);
		});
		return () => this.writes.splice(0, this.writes.indexOf(newWrite) + 1);
	}
	/**
	 * Returns whether `value` was expected, and removes its write and the earlier ones: if 25, 20 and
	 * 15 are pending and 20 arrives, only 15 remains. An earlier write by the script remains pending,
	 * because a value from a bar can arrive before it.
	 */
	acknowledge(value) {
		const mayBeClamped = this.mayClampToZero && value === 0;
		const matchIndex = this.writes.findIndex(
			(write) => write.value === value || mayBeClamped && write.value < 0
		);
		const isOwnMatch = this.writes[matchIndex]?.isOwnWrite;
		this.writes = this.writes.filter(
			(write, index) => index > matchIndex || write.isOwnWrite && !isOwnMatch
		);
		return matchIndex >= 0;
	}
	isExpected(value) {
		return this.writes.some((write) => write.value === value);
	}
	hasValueOtherThan(value) {
		return this.writes.some((write) => write.value !== value);
	}
	get latestValue() {
		return getLast(this.writes)?.value;
	}
};

// src/sheets/2024/sync/linked-bar-observer.ts
var getRawValue = ({ token, bar }) => token.get(`bar${bar}_value`);
var LinkedBarObserver = class {
	constructor(callbacks) {
		this.callbacks = callbacks;
		this.hasText = false;
		this.mayOverflow = false;
		this.pendingWrites = new PendingWrites();
	}
	/** Records the bar's value without reporting an edit. `writeIfStale` corrects a stale value. */
	syncValue(linkedBar) {
		this.lastValue = toFieldHp(getRawValue(linkedBar));
	}
	/** Expects `value` even if the bar has it now: a user may type before the write arrives. */
	expectValue(value) {
		this.pendingWrites.expect(value, SHEET_TIMEOUTS_MS.sheetToBar);
	}
	/** Call when the sheet reaches 0: the bar may still receive the unclamped, negative value. */
	expectOverflow() {
		this.mayOverflow = (this.lastValue ?? 0) > 0;
		scheduleTimeout(SHEET_TIMEOUTS_MS.overflowWindow, () => this.mayOverflow = false);
	}
	get isStale() {
		return this.lastValue !== this.callbacks.getTarget() || this.hasText;
	}
	/** A pending write may raise no event, so the bar is polled while an outdated one can arrive. */
	get needsPolling() {
		return this.isStale || this.pendingWrites.hasValueOtherThan(this.callbacks.getTarget());
	}
	/** `prevValue` is the previous value that the event reports, or `undefined` without an event. */
	detectChange(linkedBar, prevValue) {
		const rawValue = getRawValue(linkedBar);
		const value = toFieldHp(rawValue);
		const isNew = this.lastValue === void 0 || isTokenInitializing(linkedBar.token);
		const hadText = this.hasText;
		this.hasText = value === void 0;
		if (value === void 0) {
			if (hadText || isNew) return { type: "unchanged" };
			const text = String(rawValue).trim();
			const isOnSheet = this.pendingWrites.isExpected(Math.max(0, coerceToNumber(text) ?? NaN));
			return { type: "text", text, isOnSheet };
		}
		if (value === this.lastValue) return { type: "unchanged" };
		if (prevValue !== void 0 && prevValue !== value) this.recordSilentPropagation(prevValue);
		if (!this.pendingWrites.isExpected(value)) this.callbacks.detectSheetChanges();
		return this.recordValue(value, { isNew });
	}
	/**
	 * With a `lastValue` of 30, 27 may have propagated to the bar without an event. An event from a
	 * `prevValue` of 27 to 22 is then 5 damage.
	 */
	recordSilentPropagation(prevValue) {
		if (prevValue === this.lastValue) return;
		if (this.pendingWrites.acknowledge(prevValue) || prevValue === this.callbacks.getTarget())
			this.lastValue = prevValue;
	}
	recordValue(to, { isNew }) {
		const from = this.lastValue;
		const isOverflow = to < 0 && this.mayOverflow;
		this.lastValue = to;
		this.mayOverflow && (this.mayOverflow = to > 0);
		const isExpected = this.pendingWrites.acknowledge(to) || to === this.callbacks.getTarget();
		if (isExpected || from === void 0 || isNew) return { type: "propagated" };
		return isOverflow ? { type: "overflow", to } : { type: "edit", from, to };
	}
	/** Writes `value` to a stale bar, unless an overflow may arrive. Returns whether it wrote. */
	writeIfStale({ token, bar }, value) {
		if (!this.isStale || this.mayOverflow) return false;
		this.lastValue = value;
		this.hasText = false;
		writeToken(token, { [`bar${bar}_value`]: value });
		return true;
	}
};

// src/sheets/2024/sync/linked-value.ts
var VALUE_NAMES = {
	hp: { itemName: "hp", label: "HP" },
	temp: { itemName: "hp_temp", label: "temporary HP" }
};
var POLL_BACKOFF_FACTOR = 5;
var SheetAndBarsValue = class {
	constructor(characterId, link, editQueue, callbacks) {
		this.characterId = characterId;
		this.link = link;
		this.editQueue = editQueue;
		this.callbacks = callbacks;
		this.pendingSheetWrites = new PendingWrites({ mayClampToZero: true });
		/** Whether a value that was typed in a bar has yet to reach the sheet. */
		this.isBarEditInFlight = false;
		this.observersByTokenId = new Map();
		/**
		 * Expects the script's own write of `value`. The sheet processes a read after the write, so the
		 * read confirms whether the write took effect.
		 */
		this.expectOwnWrite = withErrorHandler(async (value, timeoutMs) => {
			const stopExpecting = this.pendingSheetWrites.expect(value, timeoutMs, { isOwnWrite: true });
			const { hiddenNegative } = this;
			const readValue = toHp(
				await tryReadNamedSheetValue(this.characterId, VALUE_NAMES[this.link].itemName)
			);
			this.callbacks.detectSheetChanges();
			if (readValue === void 0) return;
			if (this.sheetValue === value) stopExpecting();
			if (this.hiddenNegative === hiddenNegative && readValue >= 0) this.hiddenNegative = void 0;
		});
		for (const linkedBar of findLinkedBars(characterId, link))
			this.getObserver(linkedBar.token).syncValue(linkedBar);
	}
	get isWriteInFlight() {
		return this.pendingSheetWrites.latestValue !== void 0 && this.sheetValue !== this.target;
	}
	/** The sheet's value once all pending writes have arrived. */
	get expectedSheetValue() {
		return this.pendingSheetWrites.latestValue ?? this.sheetValue;
	}
	getObserver({ id }) {
		let observer = this.observersByTokenId.get(id);
		if (!observer) {
			observer = new LinkedBarObserver({
				getTarget: () => this.target,
				detectSheetChanges: () => this.callbacks.detectSheetChanges()
			});
			this.observersByTokenId.set(id, observer);
		}
		return observer;
	}
	expectOnBars(value) {
		for (const observer of this.observersByTokenId.values()) observer.expectValue(value);
	}
	recordEdit(from, to, alternativeFrom) {
		const target = this.target ?? from;
		this.target = Math.max(0, target + to - from);
		const isFromStaleValue = from !== target && to >= 0;
		this.callbacks.handleEdit(from, to, alternativeFrom ?? (isFromStaleValue ? target : void 0));
	}
	/** Reads the bar that users would edit, preferring a token on the players' page. */
	readActiveBar() {
		const bars = findLinkedBars(this.characterId, this.link);
		const [activeToken] = preferPlayersPage(bars.map(({ token }) => token));
		const linkedBar = bars.find(({ token }) => token === activeToken);
		return linkedBar && !isTokenInitializing(linkedBar.token) ? readBar(linkedBar.token, linkedBar.bar) : void 0;
	}
	/**
	 * A bar edit may reach the sheet before the bar's own event, so the edit's origin is unknown. If
	 * the sheet goes from 27 to 28 while the bar shows a stale 30, it was +1 on the sheet or -2 in
	 * the bar. The smaller change is recorded, and the GM is offered the other.
	 */
	recordSheetEdit(from, to, { mayBeFromBar }) {
		if (to === this.target) return this.recordEdit(to, to);
		const barValue = (mayBeFromBar ? this.readActiveBar() : void 0) ?? from;
		if (barValue === from || barValue === to || Math.max(0, barValue) === to)
			return this.recordEdit(from, to);
		const wasTypedInBar = barValue < 0 || to < 0 || Math.abs(to - barValue) <= Math.abs(to - from);
		if (wasTypedInBar) this.recordEdit(barValue, to, from);
		else this.recordEdit(from, to, barValue);
	}
	observeSheetValue(value, { mayBeFromBar = true } = {}) {
		const from = this.sheetValue;
		if (value === from) return;
		this.sheetValue = value;
		this.failedValue = void 0;
		this.isBarEditInFlight = false;
		this.target ?? (this.target = Math.max(0, value));
		if (from === void 0) return this.assumeHiddenNegative();
		this.expectOnBars(value);
		if (this.pendingSheetWrites.acknowledge(value)) return this.pollUntilSynchronized();
		this.recordSheetEdit(from, value, { mayBeFromBar });
		if (value !== 0) return;
		this.hiddenNegative = { isOverwriteSent: false };
		for (const observer of this.observersByTokenId.values()) observer.expectOverflow();
	}
	/** The sheet overwrote the script's write with its old `value`: neither damage nor healing. */
	handleLostUpdate(value) {
		this.sheetValue = value;
		this.expectOnBars(value);
		this.pollUntilSynchronized();
	}
	/**
	 * Any change on the sheet may copy a hidden -9 to the bars, which is not damage. The exception is
	 * the change that stored the -9 (`hasValueChanged`): it skips the edited bar, so another -9 there
	 * is a new hit.
	 */
	expectHiddenNegative({ hasValueChanged }) {
		const value = this.hiddenNegative?.value;
		if (value === void 0) return;
		for (const observer of this.observersByTokenId.values())
			if (!hasValueChanged || observer.lastValue !== value) observer.expectValue(value);
	}
	observeBar(linkedBar, prevValue) {
		const change = this.getObserver(linkedBar.token).detectChange(linkedBar, prevValue);
		if (change.type === "propagated") this.pollUntilSynchronized();
		else if (change.type === "text") this.recordText(change);
		if (!("to" in change)) return;
		if (change.to < 0) this.hiddenNegative = { value: change.to, isOverwriteSent: false };
		if (change.type === "overflow") return this.recordOverflow(-change.to);
		this.expectOnBars(Math.max(0, change.to));
		this.isBarEditInFlight = Math.max(0, change.to) !== this.sheetValue;
		if (change.to !== this.expectedSheetValue)
			this.pendingSheetWrites.expect(change.to, SHEET_TIMEOUTS_MS.barToSheet);
		this.recordEdit(change.from, change.to);
	}
	/** The sheet may take a bar's "+5" as a total of 5, before or after the bar's event. */
	recordText({ text, isOnSheet }) {
		const value = coerceToNumber(text);
		if (value !== void 0 && isOnSheet)
			this.editQueue.add({ type: "retraction", to: Math.max(0, value) });
		else if (value !== void 0)
			this.pendingSheetWrites.expect(value, SHEET_TIMEOUTS_MS.barToSheet);
		this.callbacks.handleText(text);
	}
	/** Records that a hit that the sheet clamped to 0 went `excessDamage` below 0. */
	recordOverflow(excessDamage) {
		const { link, editQueue } = this;
		const clampedEdit = editQueue.remove((edit) => edit.type === link && edit.to === 0);
		editQueue.add(
			clampedEdit?.type === link ? { ...clampedEdit, to: -excessDamage } : { type: "overflow", excessDamage }
		);
	}
	addToken(token) {
		const bar = findLinkedBar(token, this.link);
		if (bar) this.getObserver(token).syncValue({ token, bar });
	}
	observeBars(tokens) {
		const linkedBars = getLinkedBars(tokens, this.link);
		const tokenIds = new Set(linkedBars.map(({ token }) => token.id));
		for (const id of this.observersByTokenId.keys())
			if (!tokenIds.has(id)) this.observersByTokenId.delete(id);
		for (const linkedBar of linkedBars) this.observeBar(linkedBar);
	}
	/** The lowest negative value in any bar, while the sheet is at 0. */
	get negativeBarValue() {
		const observers2 = [...this.observersByTokenId.values()];
		const lowest = Math.min(0, ...observers2.map(({ lastValue }) => lastValue ?? 0));
		return this.sheetValue === 0 && lowest < 0 ? lowest : void 0;
	}
	/** Sets `target` to the sheet's value, without recording an edit. */
	resetBaseline() {
		this.target = this.sheetValue === void 0 ? void 0 : Math.max(0, this.sheetValue);
		this.assumeHiddenNegative();
	}
	/** A sheet that is first read at 0, such as after a restart, may have a hidden negative. */
	assumeHiddenNegative() {
		if (this.sheetValue === 0)
			this.hiddenNegative = { value: this.negativeBarValue, isOverwriteSent: false };
	}
	setTarget(value) {
		this.target = value;
		this.writeSheetIfStale();
		this.pollUntilSynchronized();
	}
	writeSheetIfStale() {
		const { target, hiddenNegative } = this;
		if (target === void 0 || target === this.failedValue) return;
		const needsOverwrite = !!hiddenNegative && !hiddenNegative.isOverwriteSent;
		if (this.expectedSheetValue === target && !needsOverwrite) return;
		if (hiddenNegative) hiddenNegative.isOverwriteSent = true;
		this.callbacks.writeToSheet(target);
		this.expectOwnWrite(target, SHEET_TIMEOUTS_MS.lateWriteWindow);
	}
	writeStaleBars(target) {
		let isWriteExpected = false;
		for (const linkedBar of findLinkedBars(this.characterId, this.link)) {
			const observer = this.getObserver(linkedBar.token);
			if (observer.needsPolling) this.observeBar(linkedBar);
			if (!this.editQueue.isEmpty) return;
			if (!observer.writeIfStale(linkedBar, target)) continue;
			if (!isWriteExpected) this.expectOwnWrite(target, SHEET_TIMEOUTS_MS.barToSheet);
			isWriteExpected = true;
		}
	}
	get isSynchronized() {
		return this.sheetValue === this.target && ![...this.observersByTokenId.values()].some((observer) => observer.needsPolling);
	}
	pollUntilSynchronized() {
		const wasIdle = this.elapsedMs === void 0;
		this.callbacks.recordStaleValue(this.sheetValue === this.target ? void 0 : this.sheetValue);
		if (wasIdle && this.isSynchronized) return;
		this.elapsedMs = 0;
		if (wasIdle) this.schedulePoll(SHEET_TIMEOUTS_MS.pollInterval);
	}
	/**
	 * Polls until the sheet and the bars agree, or `writeTimeout` elapses. Bars are written after the
	 * sheet, so that while both have the old value, an edit of either has the same baseline.
	 */
	schedulePoll(delayMs) {
		scheduleTimeout(delayMs, () => {
			this.callbacks.detectSheetChanges();
			const elapsedMs = (this.elapsedMs ?? 0) + delayMs;
			this.elapsedMs = elapsedMs;
			const { target } = this;
			if (target !== void 0 && this.editQueue.isEmpty) {
				this.writeSheetIfStale();
				if (this.sheetValue === target || elapsedMs >= SHEET_TIMEOUTS_MS.barWriteDelay)
					this.writeStaleBars(target);
			}
			if (!this.isSynchronized && elapsedMs < SHEET_TIMEOUTS_MS.writeTimeout) {
				const backoffFactor = elapsedMs < SHEET_TIMEOUTS_MS.barWriteDelay ? 1 : POLL_BACKOFF_FACTOR;
				return this.schedulePoll(backoffFactor * SHEET_TIMEOUTS_MS.pollInterval);
			}
			this.elapsedMs = void 0;
			if (target === void 0 || this.sheetValue === target || this.failedValue === target) return;
			this.failedValue = target;
			reportFailedWrite(this.characterId, `set ${VALUE_NAMES[this.link].label} to ${target}`);
		});
	}
};

// src/sheets/2024/sync/hit-points.ts
var HitPoints2024 = class {
	constructor(characterId, sheet) {
		this.characterId = characterId;
		this.sheet = sheet;
		this.stopsAtZero = true;
		this.editQueue = new EditQueue(this.characterId);
		this.hp = new SheetAndBarsValue(this.characterId, "hp", this.editQueue, {
			detectSheetChanges: () => this.sheet.detectVolatileChanges(),
			// `setSheetItem` may never take effect for `hp`. A failed write is detected by its timeout.
			writeToSheet: (hp) => void writeComputed(this.characterId, "hp", hp).catch(noop),
			handleEdit: (from, to, alternativeFrom) => this.queueHpEdit(from, to, alternativeFrom),
			handleText: (text) => this.editQueue.add({ type: "text", field: "hp", text }),
			recordStaleValue: (staleValue) => setStaleSheetHp(this.characterId, staleValue)
		});
		this.tempHp = new SheetAndBarsValue(this.characterId, "temp", this.editQueue, {
			detectSheetChanges: () => this.sheet.detectVolatileChanges(),
			writeToSheet: (tempHp) => this.sheet.writer.queueWrite({ tempHp }),
			handleEdit: (from, to) => this.editQueue.add({ type: "temp", from, to }, to ? 0 : TOOL_WRITE_WINDOW_MS),
			handleText: (text) => this.editQueue.add(text ? { type: "text", field: "tempHp", text } : { type: "display" }),
			recordStaleValue: noop
		});
		this.sheetTempHp = 0;
		/** While `true`, the next HP becomes the baseline, and is neither damage nor healing. */
		this.isFirstReading = true;
	}
	get isWriteInFlight() {
		return this.hp.isWriteInFlight || this.tempHp.isBarEditInFlight;
	}
	queueHpEdit(from, to, alternativeFrom) {
		this.isFirstReading = false;
		const edit = { type: "hp", from, to, alternativeFrom };
		if (to > from)
			return this.editQueue.add(edit, TOOL_WRITE_WINDOW_MS, () => this.sheet.maxHpRead);
		const mayClearTempHp = to < from && (this.tempHp.target ?? 0) > 0;
		const pairedDelayMs = to === 0 || to === 1 ? PAIRED_CHANGE_WINDOW_MS : 0;
		const delayMs = mayClearTempHp ? TOOL_WRITE_WINDOW_MS : pairedDelayMs;
		this.editQueue.add(edit, delayMs);
	}
	observeSheetValues(hp, tempHp, { hasStoreChanged }) {
		const isLostUpdate = this.sheet.writer.takeLostTempUpdate(tempHp);
		if (isLostUpdate) this.tempHp.handleLostUpdate(tempHp);
		const wasSpent = tempHp === 0 && this.sheetTempHp > 0 && this.sheet.writer.getQueuedValue("tempHp") === 0;
		if (wasSpent) this.editQueue.add({ type: "temp", from: this.sheetTempHp, to: 0 });
		const mayBeFromBar = isLostUpdate || tempHp === this.sheetTempHp;
		this.sheetTempHp = tempHp;
		this.tempHp.observeSheetValue(tempHp);
		const hasHpChanged = hp !== this.hp.sheetValue;
		if (hp !== void 0) this.hp.observeSheetValue(hp, { mayBeFromBar });
		if (hasStoreChanged) this.hp.expectHiddenNegative({ hasValueChanged: hasHpChanged });
	}
	setMaxHp(maxHp) {
		if (maxHp === void 0 || maxHp === this.maxHp) return;
		this.maxHp = maxHp;
		this.editQueue.add({ type: "display" });
	}
	/**
	 * On the first reading, a bar's -9 takes precedence over the sheet's 0. If the sandbox stopped
	 * before the script's write took effect, the sheet's value is stale, and this is `undefined`.
	 */
	get reportedHp() {
		const { target, negativeBarValue } = this.hp;
		if (!this.isFirstReading) return target;
		return target === getStaleSheetHp(this.characterId) ? void 0 : negativeBarValue ?? target;
	}
	read() {
		const [linkedBar] = this.maxHp === void 0 ? findLinkedBars(this.characterId, "hp") : [];
		const maxHp = this.maxHp ?? (linkedBar && readBar(linkedBar.token, linkedBar.bar, "max"));
		return { hp: this.reportedHp, maxHp, tempHp: this.tempHp.target };
	}
	detectChanges() {
		this.sheet.detectVolatileChanges();
		const tokens = getCharacterTokens(this.characterId);
		this.tempHp.observeBars(tokens);
		this.hp.observeBars(tokens);
		const to = this.reportedHp;
		if (this.isFirstReading && to !== void 0) this.editQueue.add({ type: "hp", from: null, to });
		return !this.editQueue.isEmpty;
	}
	detectChangesAndRead() {
		this.detectChanges();
		return this.read();
	}
	handleBarChange(token, bar, prevValue) {
		const linkedValue = bar === findLinkedBar(token, "hp") ? this.hp : this.tempHp;
		linkedValue.observeBar({ token, bar }, toFieldHp(prevValue));
	}
	handleMaxHpChange(token, bar) {
		const rawMaxHp = token.get(`bar${bar}_max`);
		const text = getInvalidText(rawMaxHp);
		if (text && text !== this.maxHpText) this.editQueue.add({ type: "text", field: "maxHp", text });
		this.maxHpText = text;
		this.setMaxHp(toFieldHp(rawMaxHp));
		this.sheet.refreshCache();
	}
	addToken(token) {
		this.hp.addToken(token);
		this.tempHp.addToken(token);
	}
	resetBaseline() {
		this.sheet.detectVolatileChanges();
		this.editQueue.drain();
		this.hp.resetBaseline();
		this.tempHp.resetBaseline();
		this.isFirstReading = true;
	}
	write(hp, tempHp) {
		this.isFirstReading = false;
		this.hp.setTarget(Math.max(0, hp));
		this.tempHp.setTarget(tempHp);
		if (this.sheet.writer.getQueuedValue("tempHp") !== void 0)
			this.sheet.writer.queueWrite({ tempHp });
	}
};

// src/sheets/2024/sync/store-writer.ts
var SheetStoreWriter = class {
	constructor(characterId, callbacks) {
		this.characterId = characterId;
		this.callbacks = callbacks;
		this.queuedValues = {};
		this.recentWrites = new TtlMap(
			SHEET_TIMEOUTS_MS.lostUpdateWindow
		);
		this.isFlushScheduled = false;
		this.postponementCount = 0;
	}
	getQueuedValue(name) {
		return this.queuedValues[name];
	}
	queueWrite(values) {
		Object.assign(this.queuedValues, values);
		this.scheduleFlush();
	}
	/** Resolves once `store` is written. The caller awaits each call, and retries a lost update. */
	writeResources(values) {
		return new Promise((resolve) => {
			this.queuedResources = { values, resolve };
			this.scheduleFlush();
		});
	}
	scheduleFlush() {
		if (!this.isFlushScheduled)
			scheduleTimeout(SHEET_TIMEOUTS_MS.storeWriteDelay, () => this.flush());
		this.isFlushScheduled = true;
	}
	/**
	 * Returns `true` once if the sheet has reverted the script's write: for example, the script wrote
	 * 3 temporary HP over 8, and `currentTempHp` is 8 again.
	 */
	takeLostTempUpdate(currentTempHp) {
		return this.recentWrites.get("tempHp")?.previousValue === currentTempHp && !!this.recentWrites.take("tempHp");
	}
	/** Queues the boxes' lost updates again, and returns `values` as if none had been lost. */
	retryLostUpdates(values) {
		const corrected = { ...values };
		for (const name of ["successes", "failures", "open"]) {
			const write = this.recentWrites.get(name);
			if (write?.previousValue !== values[name]) continue;
			this.recentWrites.set(name, write);
			corrected[name] = write.value;
			this.queueWrite({ [name]: this.queuedValues[name] ?? write.value });
		}
		return corrected;
	}
	flush() {
		if (this.callbacks.isHpWriteInFlight()) {
			this.postponementCount++;
			const postponedMs = this.postponementCount * SHEET_TIMEOUTS_MS.storeWriteDelay;
			if (postponedMs < SHEET_TIMEOUTS_MS.barToSheet)
				return scheduleTimeout(SHEET_TIMEOUTS_MS.storeWriteDelay, () => this.flush());
		}
		this.callbacks.detectSheetChanges({ isOwnWrite: false });
		const store = readSheetStore(this.characterId);
		const values = this.queuedValues;
		const resources = this.queuedResources;
		this.queuedValues = {};
		this.queuedResources = void 0;
		this.isFlushScheduled = false;
		this.postponementCount = 0;
		resources?.resolve();
		if (!store) return;
		const previousValues = getWritableValues(store);
		for (const name of Object.keys(values)) {
			this.recentWrites.take(name);
			if (values[name] === previousValues[name]) delete values[name];
			else
				this.recentWrites.set(name, { previousValue: previousValues[name], value: values[name] });
		}
		if (resources || Object.keys(values).length) {
			const baseStore = resources ? withResourceValues(store, resources.values) : store;
			writeAttribute(this.characterId, "store", { current: withWritableValues(baseStore, values) });
		}
		this.callbacks.detectSheetChanges({ isOwnWrite: true });
	}
};

// src/sheets/2024/sheet.ts
var Sheet2024 = class {
	constructor(characterId) {
		this.characterId = characterId;
		this.editQueue = new EditQueue(this.characterId);
		this.writer = new SheetStoreWriter(this.characterId, {
			isHpWriteInFlight: () => this.hitPoints.isWriteInFlight,
			detectSheetChanges: (options) => this.detectVolatileChanges(options)
		});
		this.hitPoints = new HitPoints2024(this.characterId, this);
		this.bonuses = new Bonuses2024(this.characterId, this);
		this.boxes = new Boxes2024(this.editQueue, this.writer);
		this.overrideWriter = new OverrideWriter2024(
			this.characterId,
			new ResourceWriter(this.characterId, this.writer),
			() => this.detectVolatileChanges()
		);
		this.prefetchedItems = {};
		this.store = {};
		this.volatileDetector = new ChangeDetector();
		this.buildDetector = new ChangeDetector();
		this.usedHitDiceCount = 0;
		this.cachedGear = NO_GEAR;
		this.isStatBlock = false;
		this.hasPrefetched = false;
		this.refreshCache = withErrorHandler(() => {
			this.hasPrefetched = true;
			this.maxHpRead = this.prefetchItem("hp_max");
			const bonusReads = PREFETCHED_BONUS_ITEMS.map((name) => this.prefetchItem(name));
			return Promise.all([this.maxHpRead, ...bonusReads]);
		});
		this.compareStore(readSheetStore(characterId) ?? {}, { isFirstRead: true });
	}
	/**
	 * A `store` event has the new value in `prev` too, so changes are detected against a snapshot.
	 */
	detectChanges() {
		this.compareStore(readSheetStore(this.characterId) ?? {});
	}
	compareStore(store, { isFirstRead = false } = {}) {
		const hasBuildChanged = this.buildDetector.update(getCharacterBuild(store));
		this.compareVolatileParts(store, { isOwnWrite: isFirstRead, hasBuildChanged });
		if (!hasBuildChanged) return;
		const previousGear = this.cachedGear;
		this.cachedGear = getStoreGear(store);
		this.detectRoleChange();
		if (this.hasPrefetched || !this.isStatBlock) this.refreshCache();
		if (!isFirstRead && !isJsonEqual(previousGear, this.cachedGear))
			this.editQueue.add({ type: "gear", previousGear });
	}
	/**
	 * Like `detectChanges`, but only for HP, death save boxes and Hit Dice. `isOwnWrite` means that
	 * the script has just written `store`.
	 */
	detectVolatileChanges({ isOwnWrite = false } = {}) {
		this.compareVolatileParts(readSheetStore(this.characterId) ?? {}, {
			isOwnWrite,
			hasBuildChanged: false
		});
	}
	compareVolatileParts(store, { isOwnWrite, hasBuildChanged }) {
		this.store = store;
		const values = this.writer.retryLostUpdates(getWritableValues(store));
		const hasStoreChanged = this.volatileDetector.update(getVolatileStoreParts(store)) || hasBuildChanged;
		this.hitPoints.observeSheetValues(toHp(store.hitpoints?.currentHP), values.tempHp, {
			hasStoreChanged
		});
		this.boxes.observeSheetValues(values, { isOwnWrite });
		const spentCount = getUsedHitDice(store) - this.usedHitDiceCount;
		this.usedHitDiceCount += spentCount;
		if (spentCount && !isOwnWrite && !this.overrideWriter.isWriting) {
			this.editQueue.add(
				{ type: "hit-dice", remainingDelta: -spentCount, maxDelta: 0 },
				PAIRED_CHANGE_WINDOW_MS
			);
		}
	}
	/** A monster is identified by its layout, because its `npc` item can read 0. */
	detectRoleChange() {
		const wasStatBlock = this.isStatBlock;
		this.isStatBlock = this.store.settings?.layoutState === "Stat Block" || findAttribute(this.characterId, "appState")?.get("current") === "npc";
		if (wasStatBlock !== this.isStatBlock) this.editQueue.add({ type: "display" });
	}
	prefetch() {
		if (!this.hasPrefetched) this.refreshCache();
	}
	async prefetchItem(name) {
		this.prefetchedItems[name] = await tryReadNamedSheetValue(this.characterId, name) || this.prefetchedItems[name];
		if (name === "hp_max") this.hitPoints.setMaxHp(toHp(this.prefetchedItems[name]));
	}
	isMonster() {
		return this.isStatBlock;
	}
	hasHp() {
		return true;
	}
	isRollPrivate({ type }) {
		return type === "advancedroll" && (this.store.settings?.rolls?.privacy ?? "public") !== "public";
	}
	handleAttributeChange(name, attribute, prev) {
		if (name === "store")
			this.compareStore(readSheetStore(this.characterId, prev && attribute) ?? {});
		else if (name === "appstate") this.detectRoleChange();
	}
	getGear() {
		return this.cachedGear;
	}
	getHpLink() {
		return "hp";
	}
};
var SHEET_2024 = {
	name: "dnd2024byroll20",
	create: (characterId) => isOldSandbox() ? UNREADABLE_SHEET : new Sheet2024(characterId),
	hasSheetData: (characterId) => !!readSheetStore(characterId),
	watchesAttribute: (name) => name === "store" || name === "appstate",
	parseRoll: (message) => message.type === "advancedroll" ? parseRollCard(message) : void 0
};

// src/sheets/registry.ts
var SHEET_KINDS = Object.values(kinds_exports);
var sheetsByCharacterId = new Map();
var hitPointsByTokenId = new Map();
function detectSheetKind(characterId, sheetName) {
	const match = SHEET_KINDS.find(
		(kind) => sheetName ? kind.name === sheetName : kind.hasSheetData?.(characterId)
	);
	return match ?? SHEET_2014;
}
function getSheet(character, { hasNewData = false } = {}) {
	if (!character) return NULL_SHEET;
	const { id } = character;
	const name = getTextProperty(character, "charactersheetname");
	const cached = sheetsByCharacterId.get(id);
	if (cached?.name === name && (name || !hasNewData)) return cached.sheet;
	const kind = detectSheetKind(id, name);
	const sheet = cached?.kind === kind ? cached.sheet : kind.create(id);
	sheetsByCharacterId.set(id, { name, kind, sheet });
	return sheet;
}
var findResolvedSheet = (id) => sheetsByCharacterId.get(id)?.sheet;
function getBarHitPoints(token, getBarNumber) {
	if (!hitPointsByTokenId.has(token.id))
		hitPointsByTokenId.set(token.id, createBarHitPoints(token, getBarNumber));
	return hitPointsByTokenId.get(token.id);
}
function evictSheetOrBar(id) {
	sheetsByCharacterId.delete(id);
	hitPointsByTokenId.delete(id);
}
function evictAllBars() {
	for (const hitPoints of hitPointsByTokenId.values()) hitPoints.resetBaseline();
	hitPointsByTokenId.clear();
}
var isWatchedAttribute = (name) => SHEET_KINDS.some((kind) => kind.watchesAttribute(name));

// src/engine/creatures/handles.ts
function getHpBar(token, sheet) {
	const link = getBarLink(token, getUnlinkedHpBar());
	const linkedBar = findLinkedBar(token, "hp");
	if (linkedBar) return linkedBar;
	const holdsHp = link === "none" || link === "other" && !sheet.hasHp();
	return holdsHp ? getUnlinkedHpBar() : 0;
}
function doesTokenUseSheetHp(token, character, sheet) {
	return findLinkedBar(token, "hp") > 0 || !getHpBar(token, sheet) && isPartyCharacter(character);
}
function createSheetHandle(character, sheet = getSheet(character)) {
	let tokens;
	return {
		id: character.id,
		character,
		sheet,
		hitPoints: sheet.hitPoints,
		usesSheetHp: true,
		// Computed lazily, so that one event from each of 100 linked tokens stays cheap.
		get tokens() {
			return tokens ?? (tokens = getCharacterTokens(character.id).filter(
				(token) => doesTokenUseSheetHp(token, character, sheet)
			));
		}
	};
}
function getTokenHandle(token) {
	const characterId = getTokenCharacterId(token);
	const character = characterId ? getCharacter(characterId) : void 0;
	const sheet = getSheet(character);
	if (character && doesTokenUseSheetHp(token, character, sheet))
		return createSheetHandle(character, sheet);
	const hitPoints = getHpBar(token, sheet) ? getBarHitPoints(token, getUnlinkedHpBar) : NULL_HIT_POINTS;
	return { id: token.id, character, sheet, hitPoints, usesSheetHp: false, tokens: [token] };
}
function hasHpBarValue(token, sheet) {
	const bar = getHpBar(token, sheet);
	return !!bar && (readBar(token, bar) ?? readBar(token, bar, "max")) !== void 0;
}
var getTokenRevision = ({ id }) => getLatestUndoGroupId(getCreatureRecord(id).history);
var compareTokenPriority = (a, b) => Number(isTokenHidden(a)) - Number(isTokenHidden(b)) || getTokenRevision(b) - getTokenRevision(a);
function getCharacterHandles(character, sheet = getSheet(character)) {
	const sheetHandle = createSheetHandle(character, sheet);
	if (sheetHandle.tokens.length) return [sheetHandle];
	const tokens = getCharacterTokens(character.id).filter((token) => hasHpBarValue(token, sheet));
	const [primaryHandle = sheetHandle, ...otherHandles] = preferPlayersPage(tokens, character).sort(compareTokenPriority).map(getTokenHandle);
	return [primaryHandle, ...otherHandles];
}
var isPrimaryHandle = ({ id, character, usesSheetHp }) => usesSheetHp || !!character && getCharacterHandles(character)[0].id === id;
function getHandlesById(id) {
	const token = getToken(id);
	if (token) return [getTokenHandle(token)];
	const character = getCharacter(id);
	return character ? getCharacterHandles(character) : [];
}
function getEditedHandle(id) {
	const sheet = findResolvedSheet(id);
	const character = sheet && getCharacter(id);
	return character ? getCharacterHandles(character, sheet)[0] : getHandlesById(id)[0];
}
var doesCreatureExist = ({ id, usesSheetHp }) => !!(usesSheetHp ? getCharacter(id) : getToken(id));
function findCharacterHandles(predicate) {
	return getAllCharacters().filter((character) => predicate(character) && !character.get("archived")).map((character) => getCharacterHandles(character)[0]).filter(
		({ sheet, tokens, hitPoints }) => tokens.length || sheet.isUnreadable || hitPoints.read().hp !== void 0
	);
}
function getPlayerHandles() {
	return findCharacterHandles(isPartyCharacter);
}
function findStoredHandles(predicate) {
	return getAllCreatureRecords().filter(predicate).flatMap(({ id }) => getHandlesById(id).filter((handle) => handle.id === id));
}
function findManagedHandles(predicate = () => true) {
	return findStoredHandles(
		({ creature, history }) => isManaged(creature) && predicate(creature, history)
	);
}

// src/engine/combat/rows.ts
var CUSTOM_KEY_PREFIX = "-1 ";
var isCustomRowKey = (rowKey) => rowKey.startsWith(CUSTOM_KEY_PREFIX);
var getRowToken = (rowKey) => isCustomRowKey(rowKey) ? void 0 : getToken(rowKey);
function getRowHandle(rowKey) {
	const token = getRowToken(rowKey);
	return token && getTokenHandle(token);
}
function getTrackerHandles(predicate = () => true) {
	return getTrackerState().rowKeys.filter((rowKey) => predicate(rowKey)).flatMap((rowKey) => getRowHandle(rowKey) ?? []);
}
function getRowRecord(rowKey) {
	const handle = getRowHandle(rowKey);
	return handle ? getCreatureRecord(handle.id) : { creature: DEFAULT_CREATURE, history: [] };
}
var getRowCondition = (rowKey) => getApparentCreature(getRowRecord(rowKey).creature).condition.kind;
function isCreatureRow(rowKey) {
	const token = getRowToken(rowKey);
	if (!token) return false;
	return !!getTokenCharacterId(token) || !!getTokenHandle(token).hitPoints.read().maxHp;
}
var isRowFromEarlierCombat = (rowKey) => !(rowKey in getTrackerState().initiativeRollIds) && isCreatureRow(rowKey);
var isDeletedRow = (rowKey) => !isCustomRowKey(rowKey) && !getToken(rowKey);
var getVisibleRows = (rows) => rows.filter((row) => isCustomRow(row) || getToken(row.id));
var ROW_CLASSIFIER = {
	isCreature: isCreatureRow,
	isSkipped(rowKey) {
		const token = getRowToken(rowKey);
		return rowKey === ROUND_MARKER_KEY || doesTurnScriptSkipHiddenRows() && (!token || isTokenHidden(token));
	}
};
var isRoundMarker = (row) => !isCustomRow(row) && toNumber(row.pr) === -1 && !isCreatureRow(row.id);
function getRowKey(row) {
	if (isCustomRow(row)) return CUSTOM_KEY_PREFIX + String(row.custom).replace(/\d/g, "");
	return isRoundMarker(row) ? ROUND_MARKER_KEY : String(row.id);
}
function toTrackerRows(rows, previous) {
	const [topRow, ...otherRows] = rows;
	if (topRow && isRoundMarker(topRow)) {
		const hasSameRowCount = previous?.rowKeys.length === rows.length;
		if (hasSameRowCount) return { rowKeys: previous.rowKeys, totals: previous.totals };
		return toTrackerRows(otherRows.every(isRoundMarker) ? [] : [...otherRows, topRow]);
	}
	const rowKeys = rows.map(getRowKey);
	const totals = rows.map(
		(row, index) => row.formula || isScriptRow(row) || rowKeys[index] === ROUND_MARKER_KEY ? null : toNumber(row.pr) ?? null
	);
	return { rowKeys, totals };
}
var isInCombat = ({ tokens }) => isCombatActive() && tokens.some(({ id }) => getTrackerState().rowKeys.includes(id));
function findRowIfNext({ tokens }) {
	const nextRowKey = getTrackerState().rowKeys.slice(1).find(isCreatureRow);
	return tokens.find(({ id }) => id === nextRowKey)?.id;
}
function findSaveTimingViolation(loaded) {
	const turn = getLast(getTrackerState().turns.passed);
	if (isRollDue(loaded.creature) || !isInCombat(loaded.handle)) return void 0;
	const isOnTop = loaded.handle.tokens.some(({ id }) => id === getTrackerState().rowKeys[0]);
	if (turn && isOnTop && canStartTurnLate(loaded, turn)) return void 0;
	return { reason: "no-save-due" };
}
var hasRolledInitiative = ({ tokens }) => tokens.some(({ id }) => id in getTrackerState().initiativeRollIds);
var findRow = ({ tokens }) => getTrackerState().rowKeys.find((rowKey) => tokens.some(({ id }) => id === rowKey));
var hasTrackerTurns = (handle) => isInCombat(handle) && getTrackerState().rowKeys.length > 1;

// src/engine/messages/creature-view.ts
function createCreatureView(loaded) {
	const { handle, creature } = loaded;
	const writesAc = isHero(creature) && !!handle.sheet.overrideWriter?.writesAc;
	const turn = getLast(getTrackerState().turns.passed);
	const isFromAmbiguousMove = turn?.mayBeBack && turn.id === getTrackerState().epochId && getEffectiveEntries(loaded.history).some(
		(entry) => entry.epochId === turn.id && isTurnEntry(entry)
	);
	return {
		...isFromAmbiguousMove && { ambiguousTurnId: turn.id },
		id: handle.id,
		name: getDisplayName(handle),
		creature,
		settings: getSettings(),
		hasTrackerTurns: hasTrackerTurns(handle),
		writesAc,
		unequipsShield: writesAc && loaded.gear.shields.some(({ wielded, ac }) => wielded && ac)
	};
}

// src/engine/messages/prompts.ts
var wasKnockedDown = ({ loaded, initial, latestHitId }) => initial.creature.hp > 0 && loaded.creature.hp <= 0 && !!latestHitId;
function buildDamagePrompt({
	loaded,
	initial,
	latestHitId = 0
}) {
	const { handle, creature } = loaded;
	if (latestHitId <= initial.latestId || !getDeathRule(creature).saves) return void 0;
	if (hasCondition(getApparentCreature(creature), "dead")) return void 0;
	const hit = loaded.historyWindow.hits.find(
		({ id, action }) => id === latestHitId && action.isLowerBound
	);
	if (!hit) return void 0;
	return {
		audiences: getPromptAudience(handle),
		panel: renderDamagePrompt(createCreatureView(loaded), hit)
	};
}
function buildBlockPrompt({ loaded, latestHitId }) {
	const preview = previewBlock(loaded, latestHitId);
	if (!preview) return void 0;
	const players = getPlayerAudience(loaded.handle);
	return {
		audiences: players.some(isPlayerOnline) ? players : [GM_AUDIENCE],
		panel: renderBlockPrompt(createCreatureView(loaded), preview)
	};
}
function buildRollPrompt({ loaded, events, initial }) {
	const needsNewPrompt = !isRollDue(initial.creature) || hasEvent(events, "save-due", "check-reminder", "rolled", "undone", "check-still-due");
	if (!isRollDue(loaded.creature) || !needsNewPrompt) return void 0;
	return {
		audiences: getPromptAudience(loaded.handle),
		panel: renderRollPrompt(createCreatureView(loaded))
	};
}
function buildUseBarHint(log2) {
	const { handle, creature } = log2.loaded;
	if (!wasKnockedDown(log2) || !handle.hitPoints.stopsAtZero || hasCondition(creature, "dead"))
		return void 0;
	if (!getDeathRule(creature).saves?.hasLastStand && !buildDamagePrompt(log2)) return void 0;
	return {
		audiences: getPromptAudience(handle),
		panel: renderUseBarHint(createCreatureView(log2.loaded))
	};
}
function buildNpcDeathSavesPrompt(log2) {
	const { loaded } = log2;
	const { handle, creature } = loaded;
	if (!wasKnockedDown(log2) || isHero(creature)) return void 0;
	if (!handle.character || !getCreatureControllers(handle).length) return void 0;
	if (!ignoreViolation(() => proposeAmendment(loaded, "set-role"))) return void 0;
	const isFirstPrompt = markNpcPrompted(handle.character.id);
	if (!isFirstPrompt) return void 0;
	return { audiences: [GM_AUDIENCE], panel: renderDeathSavesPrompt(createCreatureView(loaded)) };
}
function buildPrompts(log2) {
	return [
		buildDamagePrompt(log2),
		buildBlockPrompt(log2),
		buildRollPrompt(log2),
		buildUseBarHint(log2),
		buildNpcDeathSavesPrompt(log2)
	].filter((prompt) => prompt !== void 0);
}

// src/cards/last-stand.ts
var MAX_OTHER_TOTALS = 30;
var MAX_DAMAGE_TYPES = 12;
var MAX_LABEL_LENGTH2 = 40;
function renderLastStandIntro({ writesAc }) {
	const banner = html`<div style="margin:6px 0;padding:10px 4px;text-align:center;font-family:Georgia,serif;border:3px double #c9972f;border-radius:4px;${TONE_STYLES.glory}"><div style="font-size:21px;line-height:26px;letter-spacing:3px">LAST STAND</div><i>No saves left. Two turns remain.<br>Make them remembered.</i></div>`;
	return [
		banner,
		renderLine("Back on their feet at full HP, as after a long rest."),
		renderLine(html`${renderBold("Every die")} shows its highest face.`),
		renderLine(
			html`${renderBold(`Their own DCs are ${LAST_STAND_DC}`)}, and they are always ${renderBold("dodging")}.`
		),
		renderSmallText(
			writesAc ? "The script has given back the spell slots, the class resource and half of the Hit Dice. Other resources, feature uses and exhaustion are for you to restore, as after a long rest." : "The script has given back the spell slots and Hit Dice, and each resource that a rest refills in full. Other resources, pact slots and exhaustion are for you to restore, as after a long rest."
		)
	];
}
var POSSIBLE_CRITICAL_LABEL = "If it adds to a critical hit";
var sumAmounts = (amounts) => sum(amounts.map(({ amount }) => amount));
function renderTotal(label, value) {
	return value !== void 0 && renderLine(html`${label.slice(0, MAX_LABEL_LENGTH2)}: ${renderBold(value)}`);
}
function renderDamageAmounts(amounts) {
	const untypedLabel = amounts.length > 1 && " other";
	const terms = amounts.slice(0, MAX_DAMAGE_TYPES).map(
		({ type, amount }) => html`${renderBold(amount)}${type ? ` ${type.slice(0, MAX_LABEL_LENGTH2)}` : untypedLabel}`
	);
	const list = joinHtml(terms, ", ");
	const hasSum = amounts.length > 1 && !amounts.some(({ type }) => type.includes("("));
	return hasSum ? html`${renderBold(sumAmounts(amounts))} (${list})` : list;
}
function renderDamageLines({ damage, criticalDamage, critical }) {
	if (!damage.length) return false;
	const showsBoth = critical === "possible" && sumAmounts(criticalDamage) !== sumAmounts(damage);
	return [
		renderLine(
			html`Damage: ${renderDamageAmounts(critical === "certain" ? criticalDamage : damage)}`
		),
		showsBoth && renderLine(html`${POSSIBLE_CRITICAL_LABEL}: ${renderDamageAmounts(criticalDamage)}`)
	];
}
function renderOtherLines({ others, critical }) {
	return others.slice(0, MAX_OTHER_TOTALS).map(({ label, total, criticalBonus }) => [
		renderTotal(label, total),
		critical === "possible" && !!criticalBonus && renderTotal(POSSIBLE_CRITICAL_LABEL, total + criticalBonus)
	]);
}
var hasMaximizedTotal = ({
	roll,
	damage,
	healing,
	tempHp,
	others
}) => (roll ?? damage[0] ?? healing ?? tempHp ?? others[0]) !== void 0;
function renderMaximizedRollPanel(name, maximizedRoll) {
	const { isAttack, critical, isRollerAssumed, roll, healing, tempHp, statesDc } = maximizedRoll;
	const body = [
		isRollerAssumed && renderLine(`${name} is in a Last Stand. If this roll is theirs:`),
		hasMaximizedTotal(maximizedRoll) && renderLine(
			critical === "certain" ? "A critical hit, with every die on its highest face." : "Every die shows its highest face."
		),
		renderTotal(isAttack ? "Attack" : "Roll", roll),
		renderDamageLines(maximizedRoll),
		renderTotal("Healing", healing),
		renderTotal("Temporary HP", tempHp),
		renderOtherLines(maximizedRoll),
		renderTotal("DC", statesDc ? LAST_STAND_DC : void 0)
	];
	return renderPanel(name, body, "glory", "Last Stand");
}
function renderFailedSavePanel(name) {
	const text = html`The saving throw ${renderBold("fails")}: nothing is left after a Last Stand.`;
	return renderPanel(name, renderLine(text), "dead", "Spent");
}

// src/cards/undo-descriptions.ts
var ACTION_LABELS = {
	medicine: "the Medicine check",
	stabilize: "the stabilizing",
	kill: "the death",
	"pass-away": "the death",
	resurrect: "the resurrection",
	reveal: "the revealing",
	"start-turn": "the start of the turn",
	"end-turn": "the end of the turn",
	"end-combat": "the end of the fight",
	"play-out": "the turns that were played out",
	time: "the time that passed",
	"hit-dice": "the Hit Dice spent",
	boxes: "the change of the boxes",
	equip: "the change of shield",
	repair: "the shield's repair",
	"repair-whole": "the shield's repair",
	"mute-offers": "Mute offers",
	allow: "the change of initiative skill",
	"set-proficiency": "the change of proficiency",
	"set-role": "the change of role",
	"stand-up": "standing up",
	"sync-values": "the lowered maximum",
	"sync-after-outage": "the changes that were found at start-up",
	"sync-shared": "the change to another token",
	reset: "the reset"
};
function describeUndoneAction({ action, amendmentId }) {
	if (amendmentId !== void 0) {
		const knownId = AMENDMENT_IDS.find((id) => id === amendmentId) ?? "correct";
		return AMENDMENT_TEXTS[knownId].undoName;
	}
	if (action.type === "medicine" && action.roll.whispered) return ACTION_LABELS.stabilize;
	if (action.type === "damage") return `${action.amount} damage`;
	if (action.type === "heal") return `${action.amount} healing`;
	if (action.type === "roll") return `the ${ROLL_TYPE_LABELS[action.rollType].name}`;
	if (action.type === "rest") return `the ${action.long ? "long" : "short"} rest`;
	return action.type === "set" ? `the setting of ${action.field}` : ACTION_LABELS[action.type];
}
var describeUndoGroup = (group) => describeUndoneAction(getUndoneAction(group));

// src/cards/rule-events.ts
var DEATH_CAUSE_TEXTS = {
	failures: "Dies: three failed death saves.",
	massive: "Dies: the damage left over is as much as the maximum HP.",
	"minus-maximum": "Dies: HP is at minus the maximum.",
	drained: "Dies: the maximum HP is 0.",
	killed: "Dies.",
	"passed-away": "Passes away.",
	faded: "Dies: the minutes have run out."
};
var CANNOT_ACT_TEXT = "cannot act or move, but can speak and handle objects in their space.";
var FIELD_LABELS = {
	hp: "HP",
	saves: "Death Saves",
	carried: "carried failures",
	"shield-hp": "the shield's HP",
	proficient: "shield proficiency",
	tools: "tool proficiency"
};
var describeBoxes = ({ successes, failures }, { creature }) => getDeathRule(creature).saves?.boxesArePool ? `${successes + failures} of 6, which leaves ${pluralize(6 - successes - failures, "Death Save")}` : `${pluralize(successes, "success")}, ${pluralize(failures, "failure")}`;
var describeHpDelta = (delta) => `${Math.abs(delta)} ${delta < 0 ? "damage" : "healing"}`;
function describeInvalidText({ field, text }, { creature }) {
	const result = {
		hp: "the HP is put back",
		tempHp: "the temporary HP is put back",
		maxHp: `the maximum HP still counts as ${creature.maxHp}`
	}[field];
	if (!text) return `A blank is no number, so ${result}.`;
	const quotedText = `"${text.slice(0, 40)}"`;
	return toNumber(text) === void 0 ? `${quotedText} is no number, so ${result}.` : `${quotedText} could be a change or a total, so ${result}. Type the new total.`;
}
var renderRollOutcome = ({ passed, dc }) => html` against DC ${dc}: ${renderBold(passed ? "success" : "failure")}.`;
var EVENT_TEXTS = {
	absorbed: ({ absorbed, amount }) => `Temporary HP absorbs ${absorbed} of ${amount} damage.`,
	blocked({ amount, dr, shield, wielder, taken }, view) {
		const calculation = `${amount} - ${dr} DR = ${amount - dr}: shield ${shield}, ${view.name} ${wielder}`;
		const result = amount === dr ? `Its DR stops all ${amount} damage` : calculation;
		return [renderBold("Shield block. "), result, taken !== wielder && `, halved to ${taken}`, "."];
	},
	"shield-destroyed": (_, view) => [
		renderBold("The shield is destroyed. "),
		view.unequipsShield ? "It is unequipped on the sheet, and AC follows." : "Lower AC by hand."
	],
	"knocked-down": ({ amount, from }) => `Takes ${amount} damage at ${from} HP and goes down.`,
	damaged: ({ amount, from }) => `Takes ${amount} damage at ${from} HP.`,
	"stayed-up": ({ amount, from }) => [
		`Takes ${amount} damage at ${from} HP, and `,
		renderBold("stays at 1 HP"),
		"."
	],
	bled: ({ amount, sides }) => `Bleeds for ${amount} damage (1d${sides}).`,
	"bled-out": ({ turns, amount }) => `Bleeds for ${pluralize(turns, "turn")}: ${amount} damage.`,
	healed: ({ from, amount }) => `Healed: ${from} + ${amount} = ${from + amount} HP.`,
	"hit-at-zero": ({ amount, failures }) => `${failures > 1 ? "Critical hit" : "Hit"} for ${amount} at 0 HP: ${pluralize(failures, "failure")}.`,
	"save-due": "A death save is due.",
	"check-due": ({ dc }) => `A DC ${dc} Constitution check is due.`,
	unconscious: ({ sides }) => `Unconscious, and bleeding 1d${sides} each turn.`,
	rolled({ rollType, roll, passed, dc }) {
		const isSave = rollType === "death-save";
		const naturalNote = isSave && { 1: " A natural 1 counts twice.", 20: " A natural 20!" }[roll.natural];
		const { title } = ROLL_TYPE_LABELS[rollType];
		return html`${title}: ${renderRollBreakdown(roll)}${renderRollOutcome({ passed, dc })}${naturalNote}`;
	},
	"roll-overtaken"({ rollType }, { creature }) {
		const { name } = ROLL_TYPE_LABELS[rollType];
		const subject = isApparentlyDying(creature) ? `An earlier ${name}` : `The ${name} that was due`;
		return `${subject} was never rolled.`;
	},
	medicine: ({ helperName, roll, passed, dc }) => html`${helperName} tries Medicine: ${renderRollBreakdown(roll)}${renderRollOutcome({ passed, dc })}`,
	"starts-with": ({ count }) => `Starts with ${pluralize(count, "carried failure")}.`,
	carries: ({ count }) => `Carries ${pluralize(count, "failure")} into the next knock-down.`,
	cleared: ({ count }) => `Clears ${count ? pluralize(count, "carried failure") : "the count of knock-downs"}.`,
	"save-lost": ({ count }) => [renderBold("A Death Save is gone for good. "), `${count} left.`],
	"wakes-in": ({ count }) => `Wakes with 1 HP in ${pluralize(count, "hour")}.`,
	"last-stand": (_, view) => renderLastStandIntro(view),
	"last-stand-turn": ({ count }, view) => [
		renderBold(count > 1 ? "The first of two turns. " : "The last turn. "),
		view.creature.hp > 0 ? `Highest dice, DC ${LAST_STAND_DC}, dodging.` : `Downed: ${CANNOT_ACT_TEXT}`
	],
	spent: (_, view) => [
		renderBold("The Last Stand wears off. "),
		`AC is 0${view.writesAc ? "" : " (not written to the sheet)"}, every saving throw fails, `,
		`and nothing heals. ${MINUTES_AFTER_LAST_STAND} minutes are left, at most.`
	],
	died: ({ cause }) => renderBold(DEATH_CAUSE_TEXTS[cause]),
	revealed: ({ isDead }) => renderBold(
		isDead ? "Has died: three failed death saves." : "Is stable: three successful death saves."
	),
	"boxes-synced": ({ boxes }, view) => `Counted the boxes ticked on the sheet: ${describeBoxes(boxes, view)}.`,
	"boxes-reverted": ({ boxes }, view) => `The sheet's boxes were cleared to ${describeBoxes(boxes, view)}. That would give back something lost, so the ticks are put back until you accept it.`,
	"hp-synced": ({ from, to }) => `While HardKnocks was off, HP went from ${from} to ${to}.`,
	"temp-hp-synced": ({ from, to }) => `While HardKnocks was off, temporary HP went from ${from} to ${to}.`,
	"ambiguous-edit": ({ from, to }) => `The bar and the sheet were out of step, and going from ${from} to ${to} was counted as ${describeHpDelta(to - from)}.`,
	"ambiguous-healing": ({ from, maxHp }) => `Counted as full HP. But the sheet showed 0 when the HP was ${from}, so healing of only ${maxHp} would look the same, and would leave ${from + maxHp} HP.`,
	"invalid-text": describeInvalidText,
	rested: ({ long, onSheet }) => `Takes a ${long ? "long" : "short"} rest${onSheet ? " on the sheet" : ""}.`,
	"time-passed": ({ seconds }) => `Time passes: ${formatDuration(seconds)}.`,
	repaired: ({ amount }) => `The shield is mended by ${amount} HP.`,
	"not-repaired": ({ violation, tool }) => `The shield is not mended: ${describeShieldRepairViolation(violation, tool)}.`,
	equipped: ({ shield }) => shield ? `Takes up a new shield (${shield.material}).` : "Has no shield now.",
	allowed: ({ skill }) => `May roll ${formatSkillName(skill)} for the next initiative.`,
	set({ field, value }) {
		if (field === "role") return `Counts as a ${value} from now on.`;
		return `The GM sets ${FIELD_LABELS[field] ?? field} to ${value}.`;
	},
	corrected: ({ from, to }) => from === to ? `Corrected: HP stays at ${to}.` : `Corrected to one change, from ${from} to ${to} HP.`,
	"wrong-number": ({ amount }) => amount ? `The hit was ${amount}.` : "That was no hit.",
	halved: ({ amount }) => `The hit of ${amount} does half damage.`,
	"same-attack": ({ amount }) => `The two hits were one attack, of ${amount} damage.`,
	"rejected-changes-omitted"({ damage, healing }) {
		const parts = [-damage, healing].filter(Boolean).map(describeHpDelta);
		return `Refused at the time, and still not counted: ${parts.join(" and ")}.`;
	},
	undone: ({ subject, revertsLastStand }) => [
		`Undone: ${describeUndoneAction(subject)}`,
		subject.isTopRowChanged && ", since another row is now on top",
		revertsLastStand && ", and with it the whole Last Stand",
		"."
	],
	"check-reminder": "The Constitution check is still due. Roll it before playing this turn.",
	"late-roll": "A late roll counts from when it was due, so what followed is worked out again.",
	"no-longer-stable": "Is no longer stable.",
	"save-at-once": "Has gone down too often, and makes a death save right away.",
	conscious: `Stays conscious: ${CANNOT_ACT_TEXT}`,
	"downed-turn": `Downed on their turn: ${CANNOT_ACT_TEXT}`,
	"downed-in-last-stand": `Downed, while the two turns still pass: ${CANNOT_ACT_TEXT}`,
	"late-turn": "The tracker has moved past their turn, so that turn is played now.",
	stable: "Stable.",
	"knocked-out": "Knocked out: the blow was not meant to kill.",
	"got-up": "Is up again, and prone.",
	waking: "Above 0 HP, and prone. Will spend their next turn waking up.",
	"waking-turn": "Spends this turn waking up.",
	awake: "Wakes up, and can act.",
	recovered: "Is up again.",
	resurrected: "Returns to life.",
	raised: "That brings them back to life, at no cost.",
	fading: `Sinks down: ${CANNOT_ACT_TEXT}`,
	"already-at-maximum": "Healing stops at the maximum HP. Use temporary HP, or raise the maximum first.",
	"dead-not-healed": "The dead are not healed, so the HP is put back.",
	"spent-not-healed": "Nothing heals after a Last Stand, so the HP is put back.",
	"still-dying": "Skipped: still dying.",
	"check-still-due": "Skipped: the Constitution check is still due.",
	"no-tracker": "Gets no turns from the tracker. Click Next turn whenever their turn starts.",
	"still-downed": "A short rest takes a Downed hero to 1 HP, and Hit Dice add to that. Click Up at 1 HP to have it counted so.",
	"never-down": "Never went down, so the knock-down costs nothing.",
	"had-rested": "Had rested, and so went down with no carried failure.",
	"check-unrolled": "That blow reaches minus the maximum HP, so the check fails with no roll.",
	"no-benefits": "Is unconscious, and gets nothing from a short rest.",
	"dead-cannot-rest": "Skipped: dead.",
	"needs-hit-dice": "A short rest clears carried failures only if Hit Dice are spent.",
	replayed: "The block came in time, so what the full hit did is taken back.",
	"damage-is-lower-bound": "The hit may have been larger, since it stopped at exactly 0 HP.",
	"dying-again": "Is dying again: a failure was ticked on the sheet.",
	"hit-of-unknown-size": "Was hit by something that stops at 0 HP, so the damage is not known or counted.",
	"already-repaired": "This is the same rest as before, so the shield is not mended again.",
	"same-roll": "That tick was for the roll just made, so it counts once.",
	muted: "Gets no offer to block, until Mute offers is clicked again. Blocking still works.",
	unmuted: "Is offered a block after each hit again.",
	"rolled-blind": "The death save is rolled. Only the GM sees the result.",
	"already-over": "That changes nothing: the secret death saves have ended already.",
	subtracted: "Temporary HP was already subtracted, so the typed HP stands.",
	reset: "Forgotten by the script, which has taken its markers off."
};
function renderEventText(event, view) {
	const text = EVENT_TEXTS[event.type];
	return typeof text === "string" ? text : text(event, view);
}

// src/cards/summary.ts
var CONDITION_STYLES = {
	up: ["Up", "good"],
	dying: ["Dying", "danger"],
	stable: ["Stable", "warning"],
	downed: ["Downed", "warning"],
	waking: ["Waking", "warning"],
	"last-stand": ["Last Stand", "glory"],
	spent: ["Spent", "dead"],
	fading: ["Fading", "dead"],
	dead: ["Dead", "dead"]
};
var formatCondition = ({ creature }) => CONDITION_STYLES[creature.condition.kind][0];
function formatHp({ creature: { hp, maxHp, tempHp } }) {
	const maxHpSuffix = maxHp ? `/${maxHp}` : "";
	const tempHpSuffix = tempHp ? ` + ${tempHp} temporary` : "";
	return `HP ${hp}${maxHpSuffix}${tempHpSuffix}`;
}
function redactViewForReader(view, reader) {
	const { creature, settings } = view;
	if (reader === "other")
		return {
			view: { ...view, creature: getPublicCreature(creature, settings) },
			showCounts: !hasSecretSaves(creature, settings) && !creature.unrevealed
		};
	if (reader === "controller" && hasBlindSaves(creature, settings))
		return { view: { ...view, creature: getApparentCreature(creature) }, showCounts: false };
	return { view, showCounts: true };
}
function formatCounts({ creature, settings }, { showWakeTime }) {
	const { condition } = creature;
	const { saves, carried = 0 } = getDeathRule(creature).getCounts(creature, settings);
	return [
		saves !== void 0 && `Death Saves ${saves}`,
		carried > 0 && !hasCondition(creature, "dying") && `Carried failures ${carried}`,
		showWakeTime && condition.kind === "stable" && `Wakes in ${formatDuration(condition.seconds)}`
	];
}
function renderDeathSaveTally({ creature, settings }) {
	const { successes, failures } = getDeathRule(creature).getCounts(creature, settings);
	if (!hasCondition(creature, "dying") || successes === void 0 || failures === void 0)
		return false;
	const successCount = html`<b style="color:#25633a">Successes ${successes}/3</b>`;
	return renderLine(
		html`${successCount} &middot; <b style="color:#9c2323">Failures ${failures}/3</b>`
	);
}
function renderCreatureSummary(view, options) {
	const { shield, condition, hasReaction } = view.creature;
	const hasCountdown = condition.kind === "spent" || condition.kind === "fading";
	const items = [
		formatHp(view),
		...options.showCounts ? formatCounts(view, options) : [],
		condition.kind === "last-stand" && `${pluralize(getLastStandTurnsLeft(view.creature), "turn")} left`,
		hasCountdown && `${formatDuration(condition.seconds)} left`,
		options.showShield && !!shield && `Shield ${shield.hp}/${shield.maxHp}, DR ${shield.dr}`,
		options.showShield && !hasReaction && "Reaction spent"
	];
	const unbrokenItems = items.map(
		(item) => item && html`<span style="white-space:nowrap">${item}</span>`
	);
	return [
		options.showCounts && renderDeathSaveTally(view),
		renderSmallText(joinHtml(unbrokenItems, html` &middot; `))
	];
}
function renderCreaturePanel(view, body) {
	const [label, tone] = CONDITION_STYLES[view.creature.condition.kind];
	return renderPanel(view.name, body, tone, label);
}

// src/cards/creature-updates.ts
var MAX_CREATURE_PANELS = 8;
var MAX_NAMES_PER_LINE = 2 * MAX_CREATURE_PANELS;
var MAX_PUBLIC_BUTTONS = 4;
function isShieldRelated(event) {
	return hasEventTrait(event, "shield") || event.type === "set" && event.field === "shield-hp" || event.type === "undone" && event.changedShield;
}
function hasFixButton({ events, options, addsToPublicCard }) {
	if (addsToPublicCard) return hasEvent(events, "rolled");
	return events.some((event) => hasEventTrait(event, "fix")) || options.length > 0;
}
function hasConditionButtons({ events, addsToPublicCard }, redactedView) {
	if (redactedView.creature.unrevealed) return true;
	return !addsToPublicCard && !events.every((event) => hasEventTrait(event, "minor"));
}
function getGmButtonCapacity({ view, options }, playerButtonCount) {
	const maxButtonCount = MAX_PUBLIC_BUTTONS + (options[0]?.id === "had-rested" ? 1 : 0);
	const undoButtonCount = view.ambiguousTurnId ? 2 : 1;
	return Math.max(0, maxButtonCount - undoButtonCount - playerButtonCount);
}
function layOutButtons(update, creatureCount) {
	const { events, options, reader } = update;
	const isPublic = reader === "other";
	const { view } = redactViewForReader(update.view, reader);
	const conditionButtons = hasConditionButtons(update, view) ? flattenContent(renderConditionButtons(view)) : [];
	const eventButtons = flattenContent(renderEventFollowUpButtons(view, events));
	const visibleOptions = options.filter(
		({ id }, index) => !isPublic || index === 0 || id === "late-roll"
	);
	const amendmentButtons = visibleOptions.map((option) => renderAmendmentButton(view, option));
	const fixButtons = hasFixButton(update) ? [renderFixButton(view)] : [];
	const playerButtons = [
		...amendmentButtons,
		...eventButtons,
		...conditionButtons,
		...fixButtons
	].filter((button) => !isGmButton(button));
	const hasOneButtonPerCreature = creatureCount > (isPublic ? 1 : 2);
	if (hasOneButtonPerCreature) {
		const button = fixButtons[0] ?? amendmentButtons[0] ?? eventButtons[0] ?? playerButtons[0];
		return { visible: [button], overflow: [] };
	}
	const gmButtons = [...conditionButtons, ...eventButtons].filter(isGmButton);
	const capacity = isPublic ? getGmButtonCapacity(update, playerButtons.length) : gmButtons.length;
	return {
		visible: [...playerButtons, ...gmButtons.slice(0, capacity)],
		overflow: gmButtons.slice(capacity)
	};
}
function renderOverflowButtons(updates, title) {
	if (title !== void 0) return [];
	return updates.flatMap((update) => {
		const { overflow } = layOutButtons(update, updates.length);
		return overflow.length ? renderPanelBody([renderBold(`More for ${update.view.name}: `), overflow]) : [];
	});
}
function renderUpdatePanel(update, creatureCount, undoButtons) {
	const { events } = update;
	const { view, showCounts } = redactViewForReader(update.view, update.reader);
	const eventLines = events.map((event) => renderLine(renderEventText(event, view)));
	if (!isManaged(view.creature))
		return renderPanel(view.name, [eventLines, renderButtonRow(undoButtons)]);
	return renderCreaturePanel(view, [
		eventLines,
		renderCreatureSummary(view, {
			showCounts,
			showShield: events.some(isShieldRelated),
			showWakeTime: !hasEvent(events, "wakes-in")
		}),
		renderButtonRow(layOutButtons(update, creatureCount).visible, undoButtons)
	]);
}
function formatNameCounts(updates) {
	const counts = new Map();
	for (const { view } of updates) counts.set(view.name, (counts.get(view.name) ?? 0) + 1);
	const names = [...counts].map(([name, count]) => count > 1 ? `${name} \xD7${count}` : name);
	return names.length > MAX_NAMES_PER_LINE ? `${names.slice(0, MAX_NAMES_PER_LINE).join(", ")} and others` : names.join(", ");
}
function renderCompactUpdate(update, creatureCount, { hasTitle }) {
	const { view } = redactViewForReader(update.view, update.reader);
	const events = update.events.filter(({ type }) => !hasTitle || type !== "rested");
	const buttons = renderEventFollowUpButtons(view, events, {
		isSharedCard: creatureCount > 1
	}).filter((button) => creatureCount <= MAX_CREATURE_PANELS || !isGmButton(button));
	const isLongRest = hasTitle && update.events.some((event) => event.type === "rested" && event.long);
	const texts = [
		isLongRest && "Rested, and at full HP.",
		!isLongRest && !events.length && "Rested, with nothing to clear or mend.",
		...events.map((event) => renderEventText(event, view))
	];
	return html`${joinHtml(texts, " ")}${renderButtonRow(buttons)}`;
}
function renderCompactLines(updates, title) {
	const groupsByMarkup = new Map();
	for (const update of updates) {
		const content = renderCompactUpdate(update, updates.length, { hasTitle: title !== void 0 });
		const group = groupsByMarkup.get(content.markup) ?? { content, updates: [] };
		group.updates.push(update);
		groupsByMarkup.set(content.markup, group);
	}
	return [...groupsByMarkup.values()].map(
		(group) => renderLine([renderBold(`${formatNameCounts(group.updates)}. `), group.content])
	);
}
function renderUndoButtons(updates) {
	const undoGroupIds = updates.filter((update) => !update.addsToPublicCard).flatMap((update) => update.undoGroupId ?? []);
	if (!undoGroupIds.length) return false;
	const turnId = updates.find(({ view }) => view.ambiguousTurnId)?.view.ambiguousTurnId;
	return [!!turnId && renderBackButton(turnId), renderUndoButton([...new Set(undoGroupIds)])];
}
function renderUpdatePanels(updates, title) {
	const creatureCount = updates.length;
	const isCompact = title !== void 0 || creatureCount > MAX_CREATURE_PANELS;
	const isUndoInFooter = isCompact || creatureCount > 1;
	const panels = isCompact ? [renderListPanel(title ?? `${creatureCount} creatures`, renderCompactLines(updates, title))] : updates.map(
		(update) => renderUpdatePanel(update, creatureCount, !isUndoInFooter && renderUndoButtons([update]))
	);
	const footer = isUndoInFooter && renderButtonRow(renderUndoButtons(updates));
	return footer ? [...panels, html`<div style="margin:-6px 8px 4px">${footer}</div>`] : panels;
}

// src/engine/messages/amendment-options.ts
var WORST_CASE_ARGUMENTS = {
	damage: 1e6,
	hp: 0,
	bonus: { label: "bonus", flat: -1 }
};
var BEST_CASE_ARGUMENTS = {
	damage: 0,
	hp: 1,
	bonus: { label: "bonus", flat: 99 }
};
var MAX_OPTIONS_PER_PAGE = 7;
var hasNoEffect = (loaded, proposal, { creature }) => proposal.pendingEntries[0].id === proposal.entry.id && isJsonEqual(creature, loaded.creature);
function dryRunAmendment(loaded, id, entry) {
	const amendment = AMENDMENTS[id];
	const { parameter, rollsDie } = amendment;
	const suggestedAnswer = amendment.getDefaultArgument?.(loaded.historyWindow, entry) ?? getDamageLowerBound(id, entry);
	if (amendment.getDefaultArgument && !suggestedAnswer) return void 0;
	const tryProposal = (placeholders) => {
		const args = parameter && { [parameter]: suggestedAnswer ?? placeholders[parameter] };
		return ignoreViolation(() => proposeAmendment(loaded, id, entry.id, args));
	};
	const proposal = tryProposal(WORST_CASE_ARGUMENTS);
	if (!proposal || proposal.overridableViolation) return void 0;
	const bestCaseProposal = parameter && tryProposal(BEST_CASE_ARGUMENTS);
	const option = {
		id,
		entryId: entry.id,
		needsGm: !!proposal.gmApprovalReason,
		mayNeedGm: !!bestCaseProposal && !!findProposalGmOnlyRefund(loaded, bestCaseProposal),
		suggestedAnswer
	};
	if (parameter || rollsDie || suggestedAnswer) return option;
	const preview = previewAmendment(loaded, proposal);
	const isUseless = hasNoEffect(loaded, proposal, preview) || isFutileBlock(proposal, preview);
	return isUseless ? void 0 : { ...option, preview };
}
function buildAmendmentOption(loaded, id, entry) {
	const isOffered = AMENDMENTS[id].isOfferedFor?.(loaded.historyWindow, entry) ?? true;
	return isOffered ? dryRunAmendment(loaded, id, entry) : void 0;
}
function buildFixPage(loaded, entries, offset = 0) {
	const entry = getLast(entries);
	if (!entry) return void 0;
	const allOptions = AMENDMENT_IDS.flatMap((id) => buildAmendmentOption(loaded, id, entry) ?? []);
	const options = allOptions.slice(offset);
	const earlierEntries = entries.slice(0, -1);
	if (!options.length) return buildFixPage(loaded, earlierEntries);
	const hasOptions = (candidate) => AMENDMENT_IDS.some((id) => buildAmendmentOption(loaded, id, candidate));
	const hasMoreOptions = options.length > MAX_OPTIONS_PER_PAGE;
	const nextEntry = hasMoreOptions ? entry : earlierEntries.reverse().find(hasOptions);
	const nextOffset = hasMoreOptions ? offset + MAX_OPTIONS_PER_PAGE : 0;
	return {
		entry,
		options: options.slice(0, MAX_OPTIONS_PER_PAGE),
		healingSince: isHitEntry(entry) ? loaded.historyWindow.getHealingAfter(entry) : 0,
		next: nextEntry && { entry: nextEntry, skip: nextOffset }
	};
}
function getAmendmentOptionsForEvents(loaded, events) {
	const context = createAmendmentContext(loaded);
	return AMENDMENT_IDS.flatMap((id) => {
		const amendment = AMENDMENTS[id];
		if (!amendment.isOfferedWith) return [];
		const entryId = amendment.getDefaultArgument && getLast(context.historyWindow.knockDownHits)?.id;
		const entry = ignoreViolation(() => amendment.findEntry(context, entryId));
		if (!entry || !amendment.isOfferedWith(events, context.historyWindow, entry)) return [];
		return buildAmendmentOption(loaded, id, entry) ?? [];
	});
}

// src/engine/messages/visibility.ts
function getVisibilitiesByAudience(loaded) {
	const isPublic = isPublicCreature(loaded);
	const visibilities = new Map();
	if (isPublic) visibilities.set(PUBLIC_AUDIENCE, ["public"]);
	const whispered = isPublic ? ["private"] : ["public", "private"];
	for (const player of getPromptAudience(loaded.handle).map(getReachableAudience))
		visibilities.set(player, [...whispered, "player"]);
	return visibilities.set(GM_AUDIENCE, [...visibilities.get(GM_AUDIENCE) ?? whispered, "gm"]);
}
function getAudienceRole(audience) {
	if (audience === PUBLIC_AUDIENCE) return "other";
	return audience === GM_AUDIENCE ? "GM" : "controller";
}
function groupEventsByAudience(loaded, events) {
	const hasPublicEvent = events.some(({ visibility }) => !visibility);
	return [...getVisibilitiesByAudience(loaded)].map(([audience, visibilities]) => ({
		audience,
		reader: getAudienceRole(audience),
		events: events.filter(
			({ type, visibility }) => visibilities.includes(visibility ?? "public") && !(audience === GM_AUDIENCE && type === "rolled-blind")
		),
		addsToPublicCard: hasPublicEvent && !visibilities.includes("public")
	})).filter((group) => group.events.length > 0);
}

// src/engine/messages/update-panels.ts
function createUpdateView({ loaded, initial }) {
	const secret = loaded.creature.secret || initial.creature.secret;
	const view = { ...createCreatureView(loaded), creature: { ...loaded.creature, secret } };
	if (view.ambiguousTurnId && !isTurnEntry(getLast(getEffectiveEntries(loaded.history))))
		delete view.ambiguousTurnId;
	return view;
}
function buildUpdates(log2) {
	const { loaded, events, initial } = log2;
	if (!events.length) return [];
	const view = createUpdateView(log2);
	const undoGroupId = loaded.revision > initial.revision ? loaded.revision : void 0;
	return groupEventsByAudience(loaded, events).map(({ audience, ...audienceEvents }) => {
		const isBlind2 = audience !== GM_AUDIENCE && hasRolledBlind(loaded.creature, getSettings());
		const options = getAmendmentOptionsForEvents(loaded, audienceEvents.events).filter(
			({ id }) => !isBlind2 || id === "late-roll"
		);
		return [audience, { ...audienceEvents, view, options, undoGroupId }];
	});
}
function buildUpdatePanels(logs, title) {
	const updatesByAudience = new Map();
	for (const [audience, update] of logs.flatMap(buildUpdates))
		updatesByAudience.set(audience, [...updatesByAudience.get(audience) ?? [], update]);
	const panels = [];
	for (const [audience, updates] of updatesByAudience)
		for (const panel of renderUpdatePanels(updates, title)) panels.push([audience, panel]);
	const publicUpdates = updatesByAudience.get(PUBLIC_AUDIENCE) ?? [];
	for (const panel of renderOverflowButtons(publicUpdates, title))
		panels.push([GM_AUDIENCE, panel]);
	return panels;
}

// src/engine/messages/outbox.ts
var Outbox = class {
	constructor() {
		this.eventLogsById = new Map();
		this.panelsByAudience = new Map();
		this.linesByAudience = new Map();
	}
	addCreatureEvents(loaded) {
		const previous = this.eventLogsById.get(loaded.id);
		this.eventLogsById.set(loaded.id, {
			loaded,
			events: [...previous?.events ?? [], ...loaded.events],
			latestHitId: loaded.latestHitId ?? previous?.latestHitId,
			initial: previous?.initial ?? loaded.initial
		});
	}
	addPanel(audiences, content) {
		for (const audience of new Set(audiences.map(getReachableAudience))) {
			const panels = this.panelsByAudience.get(audience) ?? [];
			this.panelsByAudience.set(audience, [...panels, content]);
		}
	}
	/** Lines with the same `title` share a panel. They are deduplicated by `key`, or by markup. */
	addLine(audiences, title, content, key) {
		const line = renderLine(content);
		for (const audience of audiences.map(getReachableAudience)) {
			const linesByTitle = this.linesByAudience.get(audience) ?? new Map();
			const linesByKey = linesByTitle.get(title) ?? new Map();
			linesByKey.set(key ?? line.markup, line);
			linesByTitle.set(title, linesByKey);
			this.linesByAudience.set(audience, linesByTitle);
		}
	}
	/** Each audience gets creature updates, prompts, added panels and lines, in that order. */
	flush() {
		const addedPanels = new Map(this.panelsByAudience);
		this.panelsByAudience.clear();
		this.addEventPanels();
		for (const [audience, panels] of addedPanels)
			for (const panel of panels) this.addPanel([audience], panel);
		this.addLinePanels();
		this.sendPanels();
	}
	addEventPanels() {
		const eventLogs = [...this.eventLogsById.values()];
		for (const [audience, panel] of buildUpdatePanels(eventLogs, this.title))
			this.addPanel([audience], panel);
		for (const { audiences, panel } of eventLogs.flatMap(buildPrompts))
			this.addPanel(audiences, panel);
	}
	addLinePanels() {
		for (const [audience, linesByTitle] of this.linesByAudience)
			for (const [title, linesByKey] of linesByTitle)
				this.addPanel([audience], renderListPanel(title, [...linesByKey.values()]));
	}
	sendPanels() {
		for (const [audience, panels] of this.panelsByAudience) {
			const panelsWithNonces = panels.map((panel) => addButtonNonces(panel, allocateId));
			for (const message of splitIntoMessages(panelsWithNonces))
				sendMessage(audience, message.markup);
		}
	}
};

// src/rules/display/markers.ts
function getDeathMarkers(creature, settings) {
	if (hasCondition(creature, "dead")) {
		return { dead: isHero(creature) || settings["mark-monsters"] === "on" };
	}
	const rule = getDeathRule(creature);
	const counts = hasSecretSaves(creature, settings) ? {} : rule.getCounts(creature, settings);
	const isDowned = !!rule.saves?.hasLastStand && creature.hp <= 0 && !hasCondition(creature, "up");
	return {
		unconscious: hasCondition(creature, "dying", "stable", "waking"),
		stable: hasCondition(creature, "stable"),
		...hasCondition(creature, "dying") && {
			successes: counts.successes,
			failures: counts.failures
		},
		...hasCondition(creature, "up") && { carried: counts.carried },
		...isDowned && { downed: true, saves: counts.saves },
		"last-stand": getLastStandTurnsLeft(creature),
		spent: hasCondition(creature, "spent", "fading"),
		prone: creature.prone
	};
}
function getMarkerValues(creature, settings) {
	const shield = settings["shield-block"] === "on" ? creature.shield : null;
	return {
		...getDeathMarkers(getApparentCreature(creature), settings),
		"shield-broken": shield !== null && shield.hp > 0 && shield.hp < shield.maxHp,
		"shield-destroyed": shield?.hp === 0
	};
}
var stripBadge = (marker) => marker.split("@")[0];
function includesMarker(name, markers, settings) {
	return markers.some((marker) => stripBadge(marker) === settings[`marker-${name}`]);
}
function getMarkerTags(creature, settings) {
	const markers = getMarkerValues(creature, settings);
	const tags = MARKER_NAMES.flatMap((name) => {
		const value = markers[name];
		const tag = settings[`marker-${name}`];
		if (!value || tag === "none") return [];
		return value === true || tag === "dead" ? tag : `${tag}@${value}`;
	});
	return [...new Set(tags)];
}
function mergeMarkers(current, previouslyOwned, desired) {
	const slots = current.map((marker) => ({ marker, isOwned: false }));
	for (const marker of previouslyOwned) {
		const candidates = slots.filter(({ isOwned }) => !isOwned).reverse();
		const slot = candidates.find((candidate) => candidate.marker === marker) ?? candidates.find((candidate) => stripBadge(candidate.marker) === stripBadge(marker));
		if (slot) slot.isOwned = true;
	}
	const owned = desired.filter(
		(marker) => !slots.some((slot) => !slot.isOwned && slot.marker === marker)
	);
	const unassigned = [...owned];
	const retained = slots.flatMap((slot) => {
		if (!slot.isOwned) return slot.marker;
		const index = unassigned.findIndex((marker) => stripBadge(marker) === stripBadge(slot.marker));
		return index < 0 ? [] : unassigned.splice(index, 1);
	});
	return { markers: [...retained, ...unassigned], ownMarkers: owned };
}

// src/rules/display/effects.ts
function getSheetEffects(creature) {
	const destroyedShields = getOwnedShields(creature).filter(({ hp }) => hp === 0);
	const effects = destroyedShields.map(({ itemId }) => `unequip:${itemId}`);
	if (hasCondition(creature, "last-stand")) effects.push("dc");
	if (hasCondition(creature, "spent", "fading")) effects.push("ac");
	if (creature.hadLastStand) effects.push("refill");
	return effects;
}

// src/engine/output/sheet-overrides.ts
var pendingOperations = new Map();
var getOverridesByEffect = (characterId) => getSheetWriteRecord(characterId).overrides;
var hasSheetOverrides = (characterId) => pendingOperations.has(characterId) || Object.keys(getOverridesByEffect(characterId)).length > 0;
function enqueueOperation(characterId, operation) {
	const promise = (pendingOperations.get(characterId) ?? Promise.resolve()).then(operation).catch(reportUnhandledError).finally(() => {
		if (pendingOperations.get(characterId) === promise) pendingOperations.delete(characterId);
	});
	pendingOperations.set(characterId, promise);
}
function storeOverrides(characterId, effect, overrides) {
	const { [effect]: previous, ...otherEffects } = getOverridesByEffect(characterId);
	if (overrides === previous) return;
	updateSheetWriteRecord(characterId, {
		overrides: { ...otherEffects, ...overrides && { [effect]: overrides } }
	});
	updateAutomaticBackup();
}
function syncSheetOverrides(characterId, writer, { handle, creature, events, initial }) {
	const { hadLastStand } = initial.creature;
	const beginsLastStand = !hadLastStand && hasEvent(events, "last-stand");
	const activeEffects = getSheetEffects(creature);
	if (beginsLastStand) updateSheetWriteRecord(handle.id, { criticalAttackKeys: [] });
	enqueueOperation(characterId, async () => {
		for (const [effect, overrides] of Object.entries(getOverridesByEffect(characterId))) {
			const isRefillAfterReset = effect === "refill" && !isManaged(creature);
			if (activeEffects.includes(effect) || isRefillAfterReset) continue;
			if (effect !== "refill" || hadLastStand) await writer.revertOverrides(effect, overrides);
			storeOverrides(characterId, effect, void 0);
		}
		if (beginsLastStand) storeOverrides(characterId, "refill", void 0);
		for (const effect of activeEffects) {
			const isRefillFinished = effect === "refill" && !beginsLastStand && !hasCondition(creature, "last-stand");
			if (isRefillFinished) continue;
			const previous = getOverridesByEffect(characterId)[effect];
			storeOverrides(characterId, effect, await writer.applyOverrides(effect, previous));
		}
	});
}
function reapplySheetOverrides(characterId, writer) {
	if (!writer) return;
	enqueueOperation(characterId, async () => {
		for (const [effect, previous] of Object.entries(getOverridesByEffect(characterId))) {
			const overrides = await writer.applyOverrides(effect, previous);
			storeOverrides(characterId, effect, overrides);
		}
	});
}
function getEffectiveGear({ character, sheet }) {
	const gear = sheet.getGear();
	const overrides = getOverridesByEffect(character?.id ?? "");
	const shields = gear.shields.map(
		(shield) => overrides[`unequip:${shield.itemId}`]?.length ? { ...shield, wielded: true } : shield
	);
	return { ...gear, shields };
}

// src/engine/creatures/creature-rules.ts
var withCurrentDc = (rollType, roll) => ({
	...roll,
	dc: getDcSetting(rollType, getSettings())
});
var CreatureRuleBinding = class {
	constructor(handle, traits) {
		this.handle = handle;
		this.traits = traits;
	}
	getRuleName({ role }) {
		const isHero2 = role ? role === "hero" : this.traits.isHeroByDefault;
		return isHero2 ? getSettings()["death-rule"] : "monster";
	}
	readsGear(creature) {
		return this.traits.readsMonsterGear || this.getRuleName(creature) !== "monster";
	}
	getGear(creature) {
		return this.readsGear(creature) ? getEffectiveGear(this.handle) : NO_GEAR;
	}
	createEnvironment(creature) {
		const { sheet, hitPoints } = this.handle;
		return {
			settings: getSettings(),
			rollDie,
			rollSave: (rollType, dieRoller, options) => withCurrentDc(
				rollType,
				rollD20(dieRoller, sheet.bonuses.getSaveModifier(rollType), options)
			),
			getProficiencyBonus: () => sheet.bonuses.getProficiencyBonus(),
			gear: this.getGear(creature),
			stopsAtZero: hitPoints.stopsAtZero
		};
	}
	/** Returns `creature` under the current death rule, role and equipment. */
	applyTo(creature) {
		const environment = this.createEnvironment(creature);
		const updated = switchDeathRule(this.getRuleName(creature), creature, environment);
		return this.readsGear(creature) ? withSheetShield(updated, environment.gear) : updated;
	}
};

// src/engine/creatures/shared-fields.ts
function findSiblingChanges({ character }, lastSaved) {
	if (!character || !hasCreatureRecord(character.id)) return void 0;
	return getSharedFieldChanges(lastSaved, getCreatureRecord(character.id).creature);
}
function publishSharedFields({ character, usesSheetHp }, lastSaved, creature) {
	if (!character) return false;
	const hasPublished = isHero(lastSaved) && hasCreatureRecord(character.id);
	const changes = getSharedFieldChanges(hasPublished ? lastSaved : DEFAULT_CREATURE, creature);
	if (changes && !usesSheetHp) {
		const record2 = recordSharedFields(getCreatureRecord(character.id), changes, getLatestId());
		saveCreatureRecord(character.id, record2);
	}
	return !!changes;
}
function findStoredSiblings(characterIds) {
	return [...new Set(characterIds)].flatMap(getCharacterTokens).map(getTokenHandle).filter(({ id }) => hasCreatureRecord(id));
}

// src/engine/creatures/creature-storage.ts
var CreatureStorage = class {
	constructor(handle, rules, stored) {
		this.handle = handle;
		this.rules = rules;
		/** Whether `save` has changed a shared field, which the character's other tokens must merge. */
		this.hasPublishedChanges = false;
		this.lastSaved = stored;
	}
	get storedRuleName() {
		return this.lastSaved.rule;
	}
	/** Returns `record` with the shared fields that another of the hero's tokens has changed. */
	mergeSiblingChanges(record2) {
		const isShared = this.handle.usesSheetHp || this.rules.getRuleName(record2.creature) !== "monster";
		const changes = isShared && findSiblingChanges(this.handle, this.lastSaved);
		if (!changes) return record2;
		this.lastSaved = { ...this.lastSaved, ...changes };
		return recordSharedFields(record2, changes, getLatestId());
	}
	save(record2) {
		const { creature } = record2;
		saveCreatureRecord(this.handle.id, record2);
		const isShared = this.rules.getRuleName(creature) !== "monster";
		if (isShared && publishSharedFields(this.handle, this.lastSaved, creature))
			this.hasPublishedChanges = true;
		this.lastSaved = creature;
	}
};

// src/engine/creatures/loaded-creature.ts
var COMBAT_DEPENDENT_ACTIONS = ["damage", "heal", "roll", "boxes"];
var LoadedCreature = class {
	constructor(handle, rules, storage, { creature, history }) {
		this.handle = handle;
		this.rules = rules;
		this.storage = storage;
		this.eventLog = [];
		this.creature = creature;
		this.history = history;
		this.initial = { creature, revision: getLatestUndoGroupId(history), latestId: getLatestId() };
	}
	get id() {
		return this.handle.id;
	}
	get name() {
		return getDisplayName(this.handle);
	}
	get events() {
		return this.eventLog;
	}
	get revision() {
		return getLatestUndoGroupId(this.history);
	}
	get historyWindow() {
		return new HistoryWindow(this, getTrackerState().epochId);
	}
	get gear() {
		return this.rules.getGear(this.creature);
	}
	get environment() {
		return this.rules.createEnvironment(this.creature);
	}
	mergeSiblingChanges() {
		const { creature, history } = this.storage.mergeSiblingChanges(this);
		this.creature = creature;
		this.history = history;
	}
	/** Replaces the record, logs `events`, and saves the record if it differs. */
	update({ creature, history }, events) {
		const hasChanged = history !== this.history || !isJsonEqual(creature, this.creature);
		this.creature = isManaged(creature) ? this.rules.applyTo(creature) : creature;
		this.history = history;
		this.eventLog.push(...events);
		if (hasChanged) this.storage.save(this);
	}
	/**
	 * One Undo reverts all the actions that share an `undoGroupId`. The results in `dice` are used
	 * before any die is rolled.
	 */
	applyAction(action, undoGroupId = allocateId(), dice = []) {
		this.mergeSiblingChanges();
		const dependsOnCombat = COMBAT_DEPENDENT_ACTIONS.includes(action.type);
		const entry = {
			id: allocateId(),
			epochId: getTrackerState().epochId,
			action,
			dice,
			isOutOfCombat: dependsOnCombat && !isInCombat(this.handle),
			isCombatInactive: dependsOnCombat && !isCombatActive()
		};
		const result = recordEntry(this, entry, undoGroupId, this.environment);
		if (action.type === "damage") this.latestHitId = entry.id;
		this.update(result, result.events);
	}
	/** Restricts the public events so far to the GM and the creature's player. */
	makeEventsPrivate() {
		for (const event of this.eventLog) event.visibility ?? (event.visibility = "private");
	}
	/** Inserts `event` at `index` for the card, without applying an action. */
	addEvent(event, index = this.eventLog.length) {
		this.eventLog.splice(index, 0, event);
	}
};

// src/engine/creatures/read-creature.ts
var hasDeadMarker = (token) => includesMarker("dead", getTokenMarkers(token), getSettings());
function withHpValues(creature, values) {
	const maxHp = Math.max(0, values.maxHp ?? 0);
	const tempHp = Math.max(0, values.tempHp ?? 0);
	return { ...creature, hp: values.hp ?? maxHp, maxHp, tempHp };
}
function readCreature(handle, hpValues, { readsMonsterGear }) {
	if (handle.sheet.isUnreadable && mayBeHero(handle)) return void 0;
	const isHeroByDefault = mayBeHero(handle) && !handle.sheet.isMonster();
	const { creature: stored, history } = getCreatureRecord(handle.id);
	if (!isHeroByDefault && !stored.role && !(hpValues.maxHp ?? stored.maxHp)) return void 0;
	const rules = new CreatureRuleBinding(handle, {
		isHeroByDefault,
		readsMonsterGear: readsMonsterGear || getSettings()["block-offers"] === "all"
	});
	const storage = new CreatureStorage(handle, rules, stored);
	const observed = isManaged(stored) ? stored : withHpValues(stored, hpValues);
	const record2 = storage.mergeSiblingChanges({ creature: observed, history });
	let creature = rules.applyTo(record2.creature);
	const isFirstReadAtZero = !isManaged(stored) && !isHero(creature) && observed.hp === 0;
	if (isFirstReadAtZero && !handle.tokens.some(hasDeadMarker))
		creature = { ...creature, condition: DEFAULT_CREATURE.condition };
	return new LoadedCreature(handle, rules, storage, { ...record2, creature });
}

// src/engine/creatures/due-rolls.ts
function makesDueRoll({ creature, environment }, action) {
	if (!isRollDue(creature)) return false;
	return action.type === "roll" || !isRollDue(applyAction(creature, action, withMaximizedDice(environment)).creature);
}
function applyRollOrTick(loaded, action, undoGroupId = allocateId()) {
	const datedAction = action.type === "roll" ? { ...action, roll: withCurrentDc(action.rollType, action.roll) } : action;
	const proposal = makesDueRoll(loaded, datedAction) && proposeDueRoll(createAmendmentContext(loaded), datedAction);
	if (proposal) applyAmendment(loaded, proposal, undoGroupId);
	else loaded.applyAction(datedAction, undoGroupId);
}

// src/state/buttons.ts
var NONCE_ID_RANGE = 2 * IDS_PER_SESSION;
var MAX_PENDING_COMMANDS = 50;
var MAX_PENDING_ROLLS = 50;
var isNonceInRange = (id) => id <= getLatestId() && id > getLatestId() - NONCE_ID_RANGE;
var getButtonState = () => storedState.buttons ?? { usedNonces: [], pendingRolls: [], pendingCommands: [], requests: [] };
function updateButtonState(changes) {
	const { usedNonces, pendingRolls, pendingCommands, requests } = {
		...getButtonState(),
		...changes
	};
	storedState.buttons = {
		usedNonces: usedNonces.filter(([nonce]) => isNonceInRange(nonce)),
		pendingRolls: pendingRolls.filter(({ id }) => isNonceInRange(id)).slice(-MAX_PENDING_ROLLS),
		pendingCommands: pendingCommands.slice(-MAX_PENDING_COMMANDS),
		requests: requests.filter(([, nonce]) => isNonceInRange(nonce))
	};
}
var isNonceUsed = (nonce, scope) => getButtonState().usedNonces.some(
	([usedNonce, usedScope]) => usedNonce === nonce && usedScope === scope
);
function setNonceUsed(nonce, scope, { isUsed }) {
	const otherNonces = getButtonState().usedNonces.filter(
		([usedNonce, usedScope]) => usedNonce !== nonce || usedScope !== scope
	);
	updateButtonState({ usedNonces: isUsed ? [...otherNonces, [nonce, scope]] : otherNonces });
}
function storePendingRoll(rollerId, roll) {
	const id = allocateId();
	updateButtonState({
		pendingRolls: [...getButtonState().pendingRolls, { id, rollerId, roll }]
	});
	return id;
}
var findPendingRoll = (id, rollerId) => getButtonState().pendingRolls.find(
	(pending) => pending.id === id && pending.rollerId === rollerId
)?.roll;
var deletePendingRoll = (id) => updateButtonState({
	pendingRolls: getButtonState().pendingRolls.filter((pending) => pending.id !== id)
});
function storePendingCommand(command) {
	const { pendingCommands } = getButtonState();
	const existing = pendingCommands.find(([, pending]) => isJsonEqual(pending, command));
	const id = existing ? existing[0] : allocateId();
	updateButtonState({
		pendingCommands: [
			...pendingCommands.filter(([commandId]) => commandId !== id),
			[id, cloneJson(command)]
		]
	});
	return id;
}
var findPendingCommand = (id) => getButtonState().pendingCommands.find(([commandId]) => commandId === id)?.[1];
function isRequestWaiting(key) {
	const { requests, usedNonces } = getButtonState();
	return requests.some(
		([requestKey, nonce]) => requestKey === key && isNonceInRange(nonce) && !usedNonces.some(([used]) => used === nonce)
	);
}
function recordRequest(key, nonce) {
	updateButtonState({ requests: [...getButtonState().requests, [key, nonce]] });
}

// src/engine/messages/gm-requests.ts
function requestGmDecision(outbox, { text, command, label = "Allow", causeId }) {
	const key = causeId === void 0 ? void 0 : `${command} ${causeId}`;
	if (key && isRequestWaiting(key)) return "waiting";
	const nonce = allocateId();
	if (key) recordRequest(key, nonce);
	const panel = addButtonNonces(renderQuestionPanel("Request", text, label, command), () => nonce);
	outbox.addPanel([GM_AUDIENCE], panel);
	return "sent";
}

// src/engine/input/hit-dice.ts
function requestRestApproval(outbox, loaded, restType) {
	const { name } = loaded;
	const verb = restType === "long" ? "regained" : "spent";
	const status2 = requestGmDecision(outbox, {
		text: `${name} ${verb} Hit Dice on the sheet during a fight. Allow ends the fight, and counts that as ${name}'s ${restType} rest.`,
		command: `!hk rest seen ${restType} ${formatTargetFlag(loaded)}`,
		causeId: getTrackerState().epochId
	});
	const playerText = `The GM decides whether ${name}'s Hit Dice were a rest.`;
	outbox.addLine(getPlayerAudience(loaded.handle), REQUEST_STATUS_TITLES[status2], playerText);
}
function reportRestIgnored(outbox, { handle, name }, apparentCreature) {
	const healingNote = hasCondition(apparentCreature, "dead", "spent", "fading") ? "" : " Any healing from it stands.";
	const text = `${name} was in no state to rest, so the sheet's rest clears and mends nothing.`;
	outbox.addLine(getPrivateAudience(handle), "Hit Dice", text + healingNote);
}
function applySheetRest(outbox, loaded, { long }) {
	const { creature } = loaded;
	const apparentCreature = getApparentCreature(loaded.initial.creature);
	if (!isHero(creature) || long && creature.hp < Math.max(1, creature.maxHp)) return;
	if (!canBenefitFromRest(apparentCreature, { long }))
		reportRestIgnored(outbox, loaded, apparentCreature);
	else if (isCombatActive()) requestRestApproval(outbox, loaded, long ? "long" : "short");
	else loaded.applyAction({ type: "rest", long, hitDice: true, sources: ["sheet"] });
}
function recordHitDieRoll({ character }, { rest }) {
	const { hitDiceRolled } = getSheetWriteRecord(character.id);
	const balance = rest ? hitDiceRolled : Math.max(0, hitDiceRolled);
	updateSheetWriteRecord(character.id, { hitDiceRolled: balance + 1 });
}
function applyHitDiceEdit(outbox, loaded, { remainingDelta: change, maxDelta: levels }) {
	const characterId = loaded.handle.character.id;
	const { hitDiceRolled, hitDiceGained } = getSheetWriteRecord(characterId);
	const spentCount = Math.min(0, levels) - change;
	if (spentCount > 0) {
		updateSheetWriteRecord(characterId, { hitDiceRolled: hitDiceRolled - spentCount });
		if (spentCount > hitDiceRolled) applySheetRest(outbox, loaded, { long: false });
		return;
	}
	const regainedCount = change - levels - hitDiceGained;
	updateSheetWriteRecord(characterId, {
		hitDiceGained: Math.max(0, -regainedCount),
		...regainedCount > 0 && { hitDiceRolled: 0 }
	});
	if (regainedCount > 0 && change > 0) applySheetRest(outbox, loaded, { long: true });
}

// src/engine/input/sheet-edits.ts
var RECOVERY_WINDOW_MS = 2e3;
var recentRecoveries = new TtlMap(RECOVERY_WINDOW_MS);
function hasRecoveredInJob({ history, initial }) {
	return getEffectiveEntries(history).some(
		({ id, action }) => id > initial.latestId && ["heal", "rest"].includes(action.type)
	);
}
function recordRecentHealingOrRest(loaded) {
	if (isHero(loaded.creature) && hasRecoveredInJob(loaded)) recentRecoveries.set(loaded.id, true);
}
var hasRecoveredRecently = (loaded) => !!recentRecoveries.get(loaded.id) || hasRecoveredInJob(loaded);
function applyBoxesEdit(loaded, editedBoxes) {
	const expected = getExpectedBoxes(loaded.creature, getSettings());
	if (!expected) return;
	const boxes = { ...expected, ...editedBoxes };
	const isCleared = boxes.successes < expected.successes || boxes.failures < expected.failures;
	if (isCleared && hasRecoveredRecently(loaded)) return;
	applyRollOrTick(loaded, { type: "boxes", boxes, accepted: false });
}
function promptForNewShield(outbox, loaded, previousGear) {
	const { shield } = loaded.creature;
	if (shield?.hp !== 0) return;
	const isShieldWielded = ({ shields }) => shields.some(
		({ itemId, wielded }) => wielded && [itemId, GM_SHIELD_ITEM_ID].includes(shield.itemId ?? "")
	);
	if (isShieldWielded(loaded.handle.sheet.getGear()) && !isShieldWielded(previousGear))
		outbox.addPanel([GM_AUDIENCE], renderNewShieldPrompt(createCreatureView(loaded), shield.maxHp));
}
function reportRenamedShields(outbox, loaded, previousGear) {
	const { creature, handle, name } = loaded;
	if (!isHero(creature) || getSettings()["shield-block"] === "off") return;
	for (const shield of findRenamedShields(creature, previousGear, handle.sheet.getGear()))
		outbox.addLine(
			getPrivateAudience(handle),
			"Shield renamed",
			describeRenamedShield(name, shield)
		);
}
function applyGearEdit(outbox, loaded, previousGear) {
	promptForNewShield(outbox, loaded, previousGear);
	reportRenamedShields(outbox, loaded, previousGear);
}
function requestStabilizeApproval(outbox, loaded) {
	if (!isApparentlyDying(loaded.creature) || hasRecoveredRecently(loaded)) return;
	const text = `Someone clicked Stabilize on ${loaded.name}'s sheet.`;
	const status2 = requestGmDecision(outbox, {
		text,
		command: `!deathsave stabilize ${formatTargetFlag(loaded)}`,
		causeId: loaded.revision
	});
	outbox.addLine(
		getPlayerAudience(loaded.handle),
		REQUEST_STATUS_TITLES[status2],
		`${text} The GM decides whether it counts.`
	);
}
function applySheetEdit(outbox, loaded, edit) {
	if (edit.type === "boxes") applyBoxesEdit(loaded, edit.boxes);
	else if (edit.type === "hit-dice") applyHitDiceEdit(outbox, loaded, edit);
	else if (edit.type === "gear") applyGearEdit(outbox, loaded, edit.previousGear);
	else if (edit.type === "stabilize") requestStabilizeApproval(outbox, loaded);
}

// src/engine/input/external-edits.ts
function dequeueEdits({ id, hitPoints, sheet }) {
	const sheetEdits = sheet.editQueue.drain();
	const isUp = hasCondition(getCreatureRecord(id).creature, "up");
	const precedesHpEdits = (edit) => !isUp && edit.type === "hit-dice" && edit.remainingDelta < 0;
	const boxEntries = sheetEdits.flatMap(
		(edit) => edit.type === "boxes" ? Object.entries(edit.boxes) : []
	);
	const mergedBoxEdits = boxEntries.length ? [{ type: "boxes", boxes: Object.fromEntries(boxEntries) }] : [];
	const hasTicks = boxEntries.some(([, count]) => count > 0);
	return [
		...hasTicks ? mergedBoxEdits : [],
		...sheetEdits.filter(precedesHpEdits),
		...hitPoints.editQueue.drain(),
		...hasTicks ? [] : mergedBoxEdits,
		...sheetEdits.filter((edit) => !precedesHpEdits(edit) && edit.type !== "boxes")
	];
}
function getHpValuesBeforeEdits(hpValues, edits) {
	const hpEdit = edits.find((edit) => edit.type === "hp");
	const tempHpEdit = edits.find((edit) => edit.type === "temp");
	return {
		...hpValues,
		hp: hpEdit ? hpEdit.from ?? hpEdit.to : hpValues.hp,
		tempHp: tempHpEdit?.from ?? hpValues.tempHp
	};
}
function syncMaxHp(loaded, { hp, maxHp, isMaxBlank }) {
	const { creature } = loaded;
	if (maxHp === void 0 || Math.max(0, maxHp) === creature.maxHp) return;
	const isBlankAndFull = hp === void 0 && creature.hp === creature.maxHp;
	loaded.applyAction({
		type: "sync-values",
		maxHp: Math.max(0, maxHp),
		...isBlankAndFull && { hp: maxHp },
		...maxHp <= 0 && !isMaxBlank && !isBlankAndFull && { drained: true }
	});
}
var getDisplayedHp = ({
	handle,
	creature
}) => handle.hitPoints.stopsAtZero ? Math.max(0, creature.hp) : creature.hp;
function isUnchangedSinceReset(handle) {
	const { creature, history } = getCreatureRecord(handle.id);
	if (isManaged(creature) || !history.length) return false;
	const expectedHp = getDisplayedHp({ handle, creature });
	return (handle.hitPoints.read().hp ?? expectedHp) === expectedHp;
}
var isDown = ({ creature }) => creature.hp <= 0 && !!getDeathRule(creature).saves && !hasCondition(getApparentCreature(creature), "dead");
function reportAmbiguousEdit(loaded, previous, { to, alternativeFrom }, from) {
	const { hp, maxHp } = previous;
	const entryId = getLatestId();
	const otherHp = hp + to - (alternativeFrom ?? from);
	const mayBeClamped = hp < 0 && from === 0 && to === maxHp && getSettings().healing === "add";
	if (alternativeFrom !== void 0 && otherHp <= maxHp)
		loaded.addEvent({ type: "ambiguous-edit", entryId, from, to, otherHp, visibility: "gm" });
	else if (mayBeClamped && loaded.creature.hp > 0)
		loaded.addEvent({ type: "ambiguous-healing", entryId, from: hp, maxHp, visibility: "private" });
}
function applyHpEdit(loaded, edit, tempHp, combinedHit) {
	const { from, to } = edit;
	const previous = loaded.creature;
	if (from === null) {
		if (to !== getDisplayedHp(loaded)) loaded.applyAction({ type: "sync-values", hp: to });
		if (tempHp !== previous.tempHp) loaded.applyAction({ type: "sync-values", tempHp });
		return;
	}
	if (from === to) return;
	const allowsOverheal = mayOverheal(previous, getSettings());
	const action = convertHpEditToAction(previous, { from, to }, { allowsOverheal });
	if (action.type === "damage") {
		const isLowerBound = to === 0 && isHero(previous);
		loaded.applyAction({ ...action, ...combinedHit, ...isLowerBound && { isLowerBound } });
	} else {
		loaded.applyAction(action);
	}
	reportAmbiguousEdit(loaded, previous, edit, from);
}
function applyTempHpEdit(loaded, { from, to }, { isHpEdited }) {
	const isLowerBound = to === 0 && !isHpEdited && isDown(loaded) && loaded.creature.tempHp > 0;
	const isHit = to < from && (to !== 0 || isLowerBound) && getSettings()["temp-hp"] === "on";
	if (isHit)
		loaded.applyAction({ type: "damage", amount: from - to, includesTempHp: true, isLowerBound });
	else loaded.applyAction({ type: "sync-values", tempHp: Math.max(0, to) });
}
function findCombinedHit(loaded, edits) {
	const [hpEdit, ...laterHpEdits] = edits.filter((edit) => edit.type === "hp");
	if (!hpEdit || hpEdit.from === null || laterHpEdits.length) return void 0;
	const tempHpEdits = edits.filter((edit) => edit.type === "temp");
	if (getLast(tempHpEdits)?.to !== 0 || getSettings()["temp-hp"] !== "on") return void 0;
	const action = convertHpEditToAction(loaded.creature, { from: hpEdit.from, to: hpEdit.to });
	if (action.type !== "damage") return void 0;
	return { amount: action.amount + tempHpEdits[0].from, includesTempHp: true };
}
function applyExcessDamage(loaded, excessDamage) {
	const hit = getLast(
		loaded.historyWindow.hits.filter(
			({ action }) => action.typed?.to === 0 || action.includesTempHp
		)
	);
	if (!hit) return;
	const damage = hit.action.amount + excessDamage;
	applyAmendment(loaded, proposeAmendment(loaded, "wrong-number", hit.id, { damage }));
}
function retractLatestEdit(loaded, to) {
	const entry = getLast(loaded.historyWindow.entries);
	if (!entry || getTypedHp(entry) !== to) return;
	const { hp } = unpackCreature(entry.before);
	applyAmendment(loaded, proposeAmendment(loaded, "correct", entry.id, { hp }));
}
function wasProneMarkerRemoved({ handle, creature }) {
	const hasLostMarker = (token) => includesMarker("prone", getTokenDisplay(token.id)?.markers ?? [], getSettings()) && !includesMarker("prone", getTokenMarkers(token), getSettings());
	return creature.prone && handle.tokens.some(hasLostMarker);
}
function reportInvalidText(loaded, { field, text }) {
	const { creature } = loaded;
	if (text || isHero(creature) && !hasCondition(getApparentCreature(creature), "dead"))
		loaded.addEvent({ type: "invalid-text", field, text, visibility: "private" });
}
function discardClampedHit(loaded, edits) {
	const { creature } = loaded;
	const isClamped = edits.some(({ type }) => type === "clamped-write");
	if (creature.hp > 0 || !getDeathRule(creature).saves || !isClamped) return edits;
	if (isDown(loaded)) loaded.addEvent({ type: "hit-of-unknown-size", visibility: "private" });
	return edits.filter((edit) => edit.type !== "hp" || edit.to !== 0);
}
function applyExternalEdits(outbox, loaded, edits, hpValues) {
	syncMaxHp(loaded, hpValues);
	if (wasProneMarkerRemoved(loaded)) loaded.applyAction({ type: "stand-up" });
	const combinedHit = findCombinedHit(loaded, edits);
	const isHpEdited = edits.some(({ type }) => type === "hp");
	for (const edit of discardClampedHit(loaded, edits)) {
		switch (edit.type) {
			case "hp":
				applyHpEdit(loaded, edit, hpValues.tempHp ?? 0, combinedHit);
				break;
			case "temp":
				if (!combinedHit) applyTempHpEdit(loaded, edit, { isHpEdited });
				break;
			case "overflow":
				applyExcessDamage(loaded, edit.excessDamage);
				break;
			case "retraction":
				retractLatestEdit(loaded, edit.to);
				break;
			case "text":
				reportInvalidText(loaded, edit);
				break;
			case "clamped-to-zero":
				if (!getDeathRule(loaded.creature).saves)
					loaded.applyAction({ type: "sync-values", hp: 0 });
				break;
			default:
				applySheetEdit(outbox, loaded, edit);
		}
	}
}

// src/rules/time/missed-rest.ts
var isAtFullHp = ({ hp, maxHp }) => maxHp > 0 && hp >= maxHp;
var isAtFullHpWithCarriedFailures = (creature, settings) => hasCondition(creature, "up") && isAtFullHp(creature) && !!getDeathRule(creature).getCounts(creature, settings).carried;
function hasFirstReachedFullHp(historyWindow, sinceId) {
	const isFullHealing = (entry) => entry.action.type === "heal" && !!entry.isCombatInactive && !isAtFullHp(unpackCreature(entry.before)) && isAtFullHp(historyWindow.getCreatureAfter(entry));
	const healing = historyWindow.entries.find((entry) => entry.id > sinceId && isFullHealing(entry));
	if (!healing) return false;
	const knockDownId = getLast(historyWindow.knockDownHits)?.id ?? 0;
	return !historyWindow.getEntriesSinceCombatEnd(healing).some((entry) => entry.id > knockDownId && isFullHealing(entry));
}

// src/engine/messages/long-rest-prompt.ts
var HIT_DICE_WRITE_DELAY_MS = 1500;
function scheduleLongRestPrompt(loaded) {
	const mayHaveRested = () => !isCombatActive() && isAtFullHpWithCarriedFailures(getCreatureRecord(loaded.id).creature, getSettings());
	if (!mayHaveRested() || !hasFirstReachedFullHp(loaded.historyWindow, loaded.initial.latestId))
		return;
	scheduleTimeout(HIT_DICE_WRITE_DELAY_MS, () => {
		if (!mayHaveRested()) return;
		const outbox = new Outbox();
		outbox.addPanel(getPromptAudience(loaded.handle), renderLongRestPrompt(loaded));
		outbox.flush();
	});
}

// src/engine/output/boxes.ts
function importExistingBoxes(loaded) {
	const { handle, creature, storage } = loaded;
	const { saves } = getDeathRule(creature);
	const isFirstLoad = storage.storedRuleName === "unmanaged" && !loaded.history.length;
	if (!saves || !(saves.boxesArePool || isFirstLoad)) return;
	const boxes = handle.sheet.boxes?.tickedCounts;
	if (!boxes || !handle.character) return;
	if (isJsonEqual(boxes, getSheetWriteRecord(handle.character.id).boxes)) return;
	if (!saves.boxesArePool) updateSheetWriteRecord(handle.character.id, { preexistingBoxes: boxes });
	else if (!saves.wouldRefund(creature, boxes, getSettings()))
		loaded.applyAction({ type: "boxes", boxes, accepted: false });
}
var countTicks = ({ successes, failures }) => successes + failures;
function hasUncountedLoss({ character, sheet }, saved, settings) {
	const { saves } = getActiveDeathRule(settings);
	if (!saves || !isHero(saved) || !character || !sheet.boxes) return false;
	const savedBoxes = saves.getBoxes(saved, settings);
	const { boxes: writtenBoxes, preexistingBoxes } = getSheetWriteRecord(character.id);
	if (!saves.boxesArePool) return preexistingBoxes.failures > savedBoxes.failures;
	const { tickedCounts } = sheet.boxes;
	return !isJsonEqual(tickedCounts, writtenBoxes) && countTicks(tickedCounts) > countTicks(savedBoxes);
}
function claimTickedBoxes({ character, sheet }) {
	if (!character || !sheet.boxes) return;
	const boxes = sheet.boxes.tickedCounts;
	updateSheetWriteRecord(character.id, { boxes, preexistingBoxes: EMPTY_BOXES });
}
function mayKeepExternalTicks({ handle, creature, events }, preexistingBoxes) {
	const rule = isManaged(creature) ? getDeathRule(creature) : getActiveDeathRule(getSettings());
	if (!rule.saves) return true;
	if (events.length || rule.saves.boxesArePool) return false;
	return !isJsonEqual(preexistingBoxes, EMPTY_BOXES) && isJsonEqual(preexistingBoxes, handle.sheet.boxes?.tickedCounts);
}
function writeDeathSaveBoxes(loaded, characterId) {
	const { handle, creature } = loaded;
	const { saves } = getDeathRule(creature);
	const boxes = saves?.getBoxes(creature, getSettings()) ?? EMPTY_BOXES;
	const isDown2 = !!saves && creature.hp <= 0 && !hasCondition(getApparentCreature(creature), "up", "stable");
	const sheetRecord = getSheetWriteRecord(characterId);
	const isUnchanged = isJsonEqual(boxes, sheetRecord.boxes) && isDown2 === sheetRecord.isDown;
	if (isUnchanged && mayKeepExternalTicks(loaded, sheetRecord.preexistingBoxes)) return;
	updateSheetWriteRecord(characterId, { boxes, isDown: isDown2, preexistingBoxes: EMPTY_BOXES });
	handle.sheet.boxes?.write(boxes, { isDown: isDown2 });
}

// src/engine/output/write-creature.ts
function isBarAvailable(token, bar) {
	const hpBar = findLinkedBar(token, "hp") || getUnlinkedHpBar();
	return bar !== hpBar && getBarLink(token, bar) === "none";
}
function getShieldBar(token) {
	const bar = Number(getSettings()["shield-bar"]);
	if (!bar || getSettings()["shield-block"] !== "on") return void 0;
	return isBarAvailable(token, bar) ? bar : void 0;
}
function getClearBarWrites(token, bar) {
	return isBarAvailable(token, bar) ? { [`bar${bar}_value`]: "", [`bar${bar}_max`]: "" } : {};
}
function getShieldBarWrites(token, bar, shield) {
	const writes = {};
	if (readBar(token, bar, "value") !== shield.hp) writes[`bar${bar}_value`] = shield.hp;
	if (readBar(token, bar, "max") !== shield.maxHp) writes[`bar${bar}_max`] = shield.maxHp;
	return writes;
}
function getMarkerWrites(token, previousOwnMarkers, markerTags) {
	const markers = markerTags.length || previousOwnMarkers.length ? getTokenMarkers(token) : [];
	const merged = mergeMarkers(markers, previousOwnMarkers, markerTags);
	const writes = {};
	if (!isJsonEqual(merged.markers, markers)) writes.statusmarkers = merged.markers.join();
	return { writes, ownMarkers: merged.ownMarkers };
}
function writeTokenDisplay(token, { markerTags, presumedOwnTags, shield }) {
	const previous = getTokenDisplay(token.id);
	const previousOwnMarkers = previous?.markers ?? presumedOwnTags;
	const { writes, ownMarkers } = getMarkerWrites(token, previousOwnMarkers, markerTags);
	const shieldBar = shield ? getShieldBar(token) : void 0;
	const previousShieldBar = previous?.shieldBar;
	if (previousShieldBar && previousShieldBar !== shieldBar)
		Object.assign(writes, getClearBarWrites(token, previousShieldBar));
	if (shield && shieldBar) Object.assign(writes, getShieldBarWrites(token, shieldBar, shield));
	if (Object.keys(writes).length) writeToken(token, writes);
	const display = { markers: ownMarkers, ...shieldBar && { shieldBar } };
	setTokenDisplay(token.id, markerTags.length || shieldBar ? display : void 0);
}
function claimPastedMarkers(token, siblings) {
	const isExternalMarker = (marker) => siblings.some(
		(sibling) => sibling.id !== token.id && getTokenMarkers(sibling).includes(marker) && !getTokenDisplay(sibling.id)?.markers.includes(marker)
	);
	const markers = getTokenMarkers(token).filter(
		(marker) => MARKER_NAMES.some((name) => includesMarker(name, [marker], getSettings())) && !isExternalMarker(marker)
	);
	if (markers.length) setTokenDisplay(token.id, { ...getTokenDisplay(token.id), markers });
}
function clearTokenDisplay(token) {
	writeTokenDisplay(token, { markerTags: [], presumedOwnTags: [], shield: null });
}
function writeSheet(loaded, characterId) {
	const { overrideWriter } = loaded.handle.sheet;
	writeDeathSaveBoxes(loaded, characterId);
	if (overrideWriter && (getSheetEffects(loaded.creature).length || hasSheetOverrides(characterId)))
		syncSheetOverrides(characterId, overrideWriter, loaded);
}
function writeCreature(loaded) {
	const { handle, creature, initial } = loaded;
	if (isManaged(creature))
		handle.hitPoints.write(creature.hp, creature.tempHp, { fillsBlank: isHero(creature) });
	const update = {
		markerTags: getMarkerTags(creature, getSettings()),
		presumedOwnTags: getMarkerTags(initial.creature, getSettings()),
		shield: hasCreatureRecord(handle.id) ? creature.shield : null
	};
	for (const token of handle.tokens) writeTokenDisplay(token, update);
	if (!handle.character || !(handle.usesSheetHp || isHero(creature))) return;
	if (loaded.events.length || isPrimaryHandle(handle)) writeSheet(loaded, handle.character.id);
}

// src/engine/jobs/job.ts
var Job = class {
	constructor(outbox, { rereadsGear = false } = {}) {
		this.outbox = outbox;
		/** Set if the task awaits a sheet, and continues in a later job with the same `outbox`. */
		this.isContinued = false;
		/** The value is undefined for a handle that is no creature. */
		this.loadedById = new Map();
		/** By record id, a function that restores the record. */
		this.checkpoints = new Map();
		this.rereadsGear = rereadsGear;
	}
	get loadedCreatures() {
		return [...this.loadedById.values()].filter((loaded) => loaded !== void 0);
	}
	/**
	 * Returns the creature with all its external edits applied, or undefined if `handle` is no
	 * creature. `beforeEdits` is called before the edits are applied.
	 */
	loadCreature(handle, beforeEdits) {
		if (this.loadedById.has(handle.id)) return this.loadedById.get(handle.id);
		return doesCreatureExist(handle) ? this.loadExistingCreature(handle, beforeEdits) : void 0;
	}
	/** As `loadCreature`, for a `handle` that this job has just resolved and has not loaded. */
	loadExistingCreature(handle, beforeEdits) {
		if (this.rereadsGear && !this.hasLoadedSheet(handle.sheet)) handle.sheet.refreshCache();
		const hpValues = handle.hitPoints.detectChangesAndRead();
		const edits = dequeueEdits(handle);
		const { role, shield } = getCreatureRecord(handle.id).creature;
		const isHpEdited = edits.some((edit) => edit.type === "hp" && edit.from !== null);
		if (isHpEdited || mayBeHero(handle) || role || shield) handle.sheet.prefetch?.();
		const loaded = readCreature(handle, getHpValuesBeforeEdits(hpValues, edits), {
			readsMonsterGear: this.rereadsGear
		});
		this.loadedById.set(handle.id, loaded);
		if (!loaded) {
			this.resetNonCreature(handle);
			return void 0;
		}
		this.setCheckpoint(handle);
		if (loaded.storage.storedRuleName !== loaded.creature.rule) importExistingBoxes(loaded);
		if (hasCreatureRecord(handle.id) || isHero(loaded.creature) && hpValues.maxHp !== void 0)
			loaded.storage.save(loaded);
		beforeEdits?.(loaded);
		applyExternalEdits(this.outbox, loaded, edits, hpValues);
		this.setCheckpoint(handle);
		return loaded;
	}
	loadCreatures(handles) {
		return [...new Set(handles.flatMap((handle) => this.loadCreature(handle) ?? []))];
	}
	loadManagedCreatures(predicate) {
		return this.loadCreatures(findManagedHandles(predicate));
	}
	hasLoadedSheet(sheet) {
		return this.loadedCreatures.some(({ handle }) => handle.sheet === sheet);
	}
	/** For a handle that is no creature: drops its external edits, and keeps its stored record. */
	resetNonCreature({ hitPoints, sheet, tokens }) {
		hitPoints.resetBaseline();
		if (sheet.isUnreadable) this.warnOfSandbox();
		else tokens.forEach(clearTokenDisplay);
	}
	warnOfSandbox() {
		if (!getGameMetadata().hasWarnedOfSandbox)
			this.outbox.addLine([GM_AUDIENCE], "Wrong sandbox", SANDBOX_WARNING);
		updateGameMetadata({ hasWarnedOfSandbox: true });
	}
	setCheckpoint({ id, character }) {
		for (const recordId of [id, character?.id ?? id])
			this.checkpoints.set(recordId, createRecordCheckpoint(recordId));
	}
	/** Copies a character's shared fields, such as the shield, to each of its unlinked tokens. */
	syncSiblings() {
		const characterIds = this.loadedCreatures.filter(({ storage }) => storage.hasPublishedChanges).map(({ handle }) => handle.character.id);
		for (const sibling of this.loadCreatures(findStoredSiblings(characterIds))) {
			sibling.mergeSiblingChanges();
			sibling.storage.save(sibling);
		}
	}
	/** Writes and reports the loaded creatures. The job stays usable, and reloads them on demand. */
	commit() {
		this.syncSiblings();
		for (const loaded of this.loadedCreatures) writeCreature(loaded);
		for (const loaded of this.loadedCreatures) {
			recordRecentHealingOrRest(loaded);
			scheduleLongRestPrompt(loaded);
			this.outbox.addCreatureEvents(loaded);
		}
		this.loadedById.clear();
		this.checkpoints.clear();
	}
	/** Restores each record to its checkpoint. Returns the handles whose display needs a rewrite. */
	rollBack() {
		for (const restoreRecord of this.checkpoints.values()) restoreRecord();
		return this.loadedCreatures.map(({ handle }) => handle);
	}
};

// src/engine/jobs/queue.ts
var queuedTasks = [];
var queueStatus = "starting";
function rewriteCreatures(handles) {
	const job = new Job(new Outbox());
	job.loadCreatures(handles);
	job.commit();
}
function runTask(task, job) {
	try {
		task(job);
		job.commit();
	} catch (error) {
		const handles = job.rollBack();
		reportUnhandledError(error);
		withErrorHandler(rewriteCreatures, noop)(handles);
	}
}
var flushOutbox = withErrorHandler((outbox) => outbox.flush());
var drainQueue = withErrorHandler(async () => {
	queueStatus = "busy";
	await Promise.resolve();
	let sharedOutbox = new Outbox();
	while (queuedTasks.length) {
		const { task, outbox } = queuedTasks.shift();
		const job = new Job(outbox ?? sharedOutbox, { rereadsGear: !!outbox });
		if (outbox) {
			flushOutbox(sharedOutbox);
			sharedOutbox = new Outbox();
		}
		runTask(task, job);
		if (outbox && !job.isContinued) flushOutbox(outbox);
	}
	queueStatus = "idle";
	flushOutbox(sharedOutbox);
	trimHistory();
	updateAutomaticBackup();
});
function enqueueJob(task, outbox) {
	queuedTasks.push({ task, outbox });
	if (queueStatus === "idle") drainQueue();
}
var enqueueJobWithOwnOutbox = (task) => enqueueJob(task, new Outbox());
function continueJobAfter(job, promise, task) {
	job.isContinued = true;
	withErrorHandler(async () => {
		const value = await promise;
		enqueueJob((nextJob) => task(nextJob, value), job.outbox);
	})();
}
var enqueueCreatureRefresh = (...handles) => enqueueJob((job) => job.loadCreatures(handles));
function startJobQueue(startupTask) {
	queuedTasks.unshift({ task: startupTask });
	drainQueue();
}

// src/rules/history/revert-turn.ts
var isInScope = (entry, { epochId, actionTypes }) => entry.epochId === epochId && actionTypes.includes(entry.action.type);
var getEntriesInScope = ({ history }, scope) => getEffectiveEntries(history).filter((entry) => isInScope(entry, scope));
function dependsOnTurnStart(turnStart, { id, action, before }) {
	if (id <= turnStart.id) return false;
	const creatureAtStart = unpackCreature(turnStart.before);
	if (action.type === "damage") return !!action.block && !creatureAtStart.hasReaction;
	const isTurnSave = isRollOrTick(action) && !isRollDueAtOnce(unpackCreature(before));
	return isTurnSave && isRollDue(creatureAtStart);
}
function replayGroup(record2, { id: groupId, entries, amendment }, environment) {
	const pendingEntries = amendment ? entries.filter(({ isImplicit }) => !isImplicit) : [];
	const [firstAmended] = pendingEntries;
	if (amendment && firstAmended) {
		const firstSuperseded = getAllEntries(record2.history).find(({ id }) => id >= firstAmended.id);
		const initialCreature = firstSuperseded ? unpackCreature(firstSuperseded.before) : record2.creature;
		const replay = { amendmentId: amendment.id, initialCreature, pendingEntries };
		record2 = replayHistory(record2, replay, groupId, environment);
	}
	for (const entry of entries.slice(pendingEntries.length)) {
		const [creature, pendingEntry] = adaptEntryForReplay(record2.creature, entry, environment);
		const targetGroupId = entry.isImplicit ? entry.id : groupId;
		record2 = recordEntry({ ...record2, creature }, pendingEntry, targetGroupId, environment);
	}
	return record2;
}
function replayWithoutEntries(record2, firstEntry, revertedEntries, environment) {
	const isFirstEntry = ({ id }) => id === firstEntry.id;
	const groupIndex = record2.history.findIndex(({ entries }) => entries.some(isFirstEntry));
	const splitGroup = record2.history[groupIndex];
	const entryIndex = splitGroup.entries.findIndex(isFirstEntry);
	const retainedGroups = record2.history.slice(0, groupIndex);
	if (entryIndex > 0)
		retainedGroups.push({ ...splitGroup, entries: splitGroup.entries.slice(0, entryIndex) });
	const remainder = splitGroup.entries.slice(entryIndex).filter(({ isSkipped }) => !isSkipped);
	const replayedGroups = [
		{ id: splitGroup.id, entries: remainder },
		...record2.history.slice(groupIndex + 1)
	];
	let result = {
		creature: unpackCreature(splitGroup.entries[entryIndex].before),
		history: retainedGroups
	};
	for (const group of replayedGroups) {
		const entries = group.entries.filter(
			({ id }) => !revertedEntries.some((entry) => entry.id === id)
		);
		result = replayGroup(result, { ...group, entries }, environment);
	}
	return result;
}
var mapEntries = (history, transform) => history.map((group) => ({ ...group, entries: group.entries.map(transform) }));
function revertUnrecordedTurn({ creature, history }, epochId) {
	const firstEntry = getEffectiveEntries(history).find(
		({ before }) => before.latestTurn?.id === epochId
	);
	const creatureAtStart = unpackCreature(firstEntry?.before ?? creature);
	if (creatureAtStart.latestTurn?.id !== epochId || !hasCondition(creatureAtStart, "up"))
		return { creature, history };
	const clearLatestTurn = (entry) => ({
		...entry,
		before: { ...entry.before, latestTurn: null }
	});
	return {
		creature: { ...creature, latestTurn: null },
		history: mapEntries(history, clearLatestTurn)
	};
}
function moveToPreviousEpoch({ creature, history }, { epochId, previousEpochId = epochId }) {
	const moveEntry = (entry) => entry.epochId === epochId ? { ...entry, epochId: previousEpochId } : entry;
	return { creature, history: mapEntries(history, moveEntry) };
}
function revertEntries(record2, scope, environment) {
	const revertedEntries = getEntriesInScope(record2, scope);
	const turnStart = revertedEntries.find(({ action }) => action.type === "start-turn");
	if (turnStart && getEffectiveEntries(record2.history).some((entry) => dependsOnTurnStart(turnStart, entry)))
		return void 0;
	const [firstEntry] = revertedEntries;
	const revertedRecord = firstEntry ? ignoreViolation(() => replayWithoutEntries(record2, firstEntry, revertedEntries, environment)) : revertUnrecordedTurn(record2, scope.epochId);
	return revertedRecord && moveToPreviousEpoch(revertedRecord, scope);
}

// src/engine/creatures/undo.ts
function getUndoVisibility(loaded, previous, { action }) {
	const { creature, history } = loaded;
	if (action.type === "rest" && !isRestPublic(loaded, previous)) return "private";
	const wasWhispered = getLast(history)?.entries.some(
		(entry) => entry.action.type === "medicine" && entry.action.roll.whispered
	);
	if (wasWhispered && isJsonEqual(previous, creature)) return "gm";
	return hasOnlySecretChanges(previous, creature, getSettings()) ? "private" : void 0;
}
function revertToRecord(loaded, previous, subject) {
	if (!subject) return loaded.update(previous, []);
	const { creature } = loaded;
	const event = {
		type: "undone",
		subject,
		revertsLastStand: creature.hadLastStand && !previous.creature.hadLastStand,
		changedShield: !isJsonEqual(previous.creature.shield, creature.shield),
		visibility: getUndoVisibility(loaded, previous.creature, subject)
	};
	loaded.update(previous, [event]);
}
function revertLatestUndoGroup(loaded) {
	const previous = undoLatestGroup(loaded, loaded.environment);
	revertToRecord(loaded, previous, getUndoneAction(getLast(loaded.history)));
}

// src/engine/combat/turn-effects.ts
function loadRowCreature(job, rowKey) {
	const handle = isManaged(getRowRecord(rowKey).creature) ? getRowHandle(rowKey) : void 0;
	return handle && job.loadCreature(handle);
}
function applyTurnStart(job, turn) {
	const loaded = loadRowCreature(job, turn.rowKey);
	const startedTurn = {
		...turn,
		isStartPending: false,
		conditionAtStart: getRowCondition(turn.rowKey)
	};
	if (!loaded) return startedTurn;
	const hasSaved = hasStartedOrSavedForTurn(loaded, turn);
	const undoGroupId = allocateId();
	const action = { type: "start-turn", turnId: turn.id, ...hasSaved && { hasSaved } };
	loaded.applyAction(action, undoGroupId, turn.dice);
	return loaded.revision === undoGroupId ? { ...startedTurn, dice: getLast(loaded.historyWindow.entries).dice } : startedTurn;
}
function applyLateTurnStart(job, turn) {
	const loaded = turn.conditionAtStart === "up" ? void 0 : loadRowCreature(job, turn.rowKey);
	if (!loaded || !canStartTurnLate(loaded, turn)) return { ...turn, isStartPending: false };
	const firstEventIndex = loaded.events.length;
	const startedTurn = applyTurnStart(job, turn);
	const firstEvent = loaded.events[firstEventIndex];
	if (firstEvent)
		loaded.addEvent({ type: "late-turn", visibility: firstEvent.visibility }, firstEventIndex);
	return startedTurn;
}
function endOpenTurns(job, deferredTurns = []) {
	const hasTurnToEnd = ({ latestTurn }) => !!latestTurn?.open && !deferredTurns.some(({ id }) => id === latestTurn.id);
	for (const loaded of job.loadManagedCreatures(hasTurnToEnd))
		loaded.applyAction({ type: "end-turn" });
}
var wasReportedOnCard = ({ isImplicit, before }) => !isImplicit && !hasCondition(getApparentCreature(unpackCreature(before)), "up", "dead");
function findReportedAction(loaded, scope) {
	const action = getEntriesInScope(loaded, scope).find(wasReportedOnCard)?.action;
	if (!action) return void 0;
	return action.type === "start-turn" ? action : { type: "end-turn" };
}
function revertEntriesInScope(job, scope, { isTopRowChanged = false } = {}) {
	const isAffected = (creature, history) => creature.latestTurn?.id === scope.epochId || getEffectiveEntries(history).some(({ epochId }) => epochId === scope.epochId);
	for (const loaded of job.loadManagedCreatures(isAffected)) {
		const action = findReportedAction(loaded, scope);
		const revertedRecord = revertEntries(loaded, scope, loaded.environment);
		if (revertedRecord) {
			revertToRecord(loaded, revertedRecord, action && { action, isTopRowChanged });
		} else if (action) {
			const text = `${loaded.name} has acted since, so ${describeUndoneAction({ action })} stands.`;
			job.outbox.addLine([GM_AUDIENCE], "Not taken back", text);
		}
	}
}
function applyCombatEnd(job, undoGroupId = allocateId()) {
	for (const loaded of job.loadManagedCreatures())
		loaded.applyAction({ type: "end-combat" }, undoGroupId);
}
function offerPlayOut(job) {
	const isInLastStand = (creature) => hasCondition(creature, "last-stand");
	for (const loaded of job.loadManagedCreatures(isInLastStand))
		loaded.addEvent({ type: "no-tracker", visibility: "gm" });
	const heroes = job.loadManagedCreatures(canBePlayedOut);
	if (heroes.length) job.outbox.addPanel([GM_AUDIENCE], renderPlayOutPrompt(heroes));
}

// src/engine/combat/turns.ts
var PLACEHOLDER_CONDITION = "";
var getCurrentTurn = () => getLast(getTrackerState().turns.passed);
var isTurnTaken = (turn) => hasStartedOrSavedForTurn(getRowRecord(turn.rowKey), turn);
function createTurn(rowKey, { isStartPending = true } = {}) {
	return {
		rowKey,
		id: allocateId(),
		isStartPending,
		conditionAtStart: getRowCondition(rowKey),
		dice: []
	};
}
function createTurnInProgress(rowKey) {
	const { latestTurn } = getRowRecord(rowKey).creature;
	const turn = createTurn(rowKey, { isStartPending: false });
	return latestTurn?.open ? { ...turn, id: latestTurn.id } : turn;
}
var createPlaceholderTurn = (rowKey) => ({
	...createTurn(rowKey, { isStartPending: false }),
	conditionAtStart: PLACEHOLDER_CONDITION
});
function reserveNextTurnSave(rowKey) {
	if (!rowKey) return false;
	const { turns } = getTrackerState();
	const upcomingTurn = findUpcomingTurn(turns, rowKey);
	if (upcomingTurn) return upcomingTurn.isStartPending && !isTurnTaken(upcomingTurn);
	setTurnLog({ ...turns, upcoming: [...turns.upcoming, createTurn(rowKey)] });
	return true;
}
function advanceTurn(job, rowKey, { isDelay = false, mayBeBack = false } = {}) {
	const { epochId, phase, turns } = getTrackerState();
	const { passed, upcoming } = isDelay ? deferCurrentTurn(turns) : turns;
	const nextTurn = findUpcomingTurn(turns, rowKey) ?? createTurn(rowKey);
	const outgoingTurn = getLast(turns.passed);
	const skipsStart = !!outgoingTurn && !outgoingTurn.isStartPending && !isTurnTaken(outgoingTurn);
	recordTurnAdvance(nextTurn.id);
	const startedTurns = passed.map(
		(turn) => turn.isStartPending || turn.conditionAtStart === "last-stand" ? applyLateTurnStart(job, turn) : turn
	);
	endOpenTurns(job, upcoming);
	const incomingTurn = { ...nextTurn, previousTracker: { epochId, phase }, mayBeBack, skipsStart };
	const currentTurn = nextTurn.isStartPending ? applyTurnStart(job, incomingTurn) : incomingTurn;
	setTurnLog(withCurrentTurn({ passed: startedTurns, upcoming }, currentTurn));
}
function findTurnDice({ id, rowKey }) {
	const starts = getEffectiveEntries(getRowRecord(rowKey).history).filter(
		({ action }) => action.type === "start-turn" && action.turnId === id
	);
	return getLast(starts)?.dice;
}
function revertTurn(job, rowKey) {
	const { epochId, phase, turns } = getTrackerState();
	const [outgoingTurn, previousTurn] = [...turns.passed].reverse();
	if (phase === "rolling") revertEntriesInScope(job, { epochId, actionTypes: ["start-turn"] });
	const dice = outgoingTurn && findTurnDice(outgoingTurn);
	if (outgoingTurn) {
		revertEntriesInScope(job, {
			epochId: outgoingTurn.id,
			actionTypes: ["end-turn", "start-turn"],
			previousEpochId: outgoingTurn.previousTracker?.epochId
		});
		recordTurnRevert(outgoingTurn);
	}
	const { passed, upcoming } = deferCurrentTurn(turns, {
		isStartPending: outgoingTurn?.conditionAtStart !== PLACEHOLDER_CONDITION,
		...dice && { dice }
	});
	if (previousTurn?.rowKey === rowKey) {
		const resumedTurn = { ...previousTurn, isStartPending: !outgoingTurn?.skipsStart };
		setTurnLog({ passed: [...passed.slice(0, -1), resumedTurn], upcoming });
	} else {
		setTurnLog({ passed: [createPlaceholderTurn(rowKey)], upcoming });
	}
}
function reinterpretMoveAsBack(job, cardTurnId) {
	const turn = getCurrentTurn();
	if (!turn?.mayBeBack || getTrackerState().epochId !== turn.id) return false;
	if (![turn.id, turn.previousTracker?.epochId].includes(cardTurnId)) return false;
	do {
		const [, previousTurn] = [...getTrackerState().turns.passed].reverse();
		revertTurn(job, previousTurn?.rowKey ?? turn.rowKey);
	} while (getCurrentTurn()?.rowKey !== turn.rowKey);
	return true;
}
function beginProvisionalFirstTurn(job, rowKey) {
	const { epochId, turns } = getTrackerState();
	const previousTurn = getLast(turns.passed);
	if (previousTurn && previousTurn.rowKey !== rowKey)
		revertEntriesInScope(job, { epochId, actionTypes: ["start-turn"] }, { isTopRowChanged: true });
	const retainedTurns = turns.passed.filter(
		(turn2) => turn2.conditionAtStart !== "up" && (isTurnTaken(turn2) || turn2.dice.length > 0)
	);
	const turnLog = { passed: [], upcoming: [...turns.upcoming, ...retainedTurns] };
	const turn = {
		...findUpcomingTurn(turnLog, rowKey) ?? createTurn(rowKey),
		conditionAtStart: getRowCondition(rowKey)
	};
	setTurnLog(withCurrentTurn(turnLog, turn));
	const loaded = loadRowCreature(job, rowKey);
	if (!loaded || isTurnTaken(turn)) return;
	const { creature } = loaded;
	if (!canRollSave(creature) && !isApparentlyDying(creature) && !hasCondition(creature, "spent"))
		applyTurnStart(job, turn);
	const hasTurnChanged = previousTurn?.rowKey !== rowKey || previousTurn.conditionAtStart !== turn.conditionAtStart;
	if (hasTurnChanged && getSettings().rolls === "ask" && canRollSave(creature))
		job.outbox.addPanel(
			[...getPromptAudience(loaded.handle), ...getPrivateAudience(loaded.handle)],
			renderRollPrompt(createCreatureView(loaded))
		);
}

// src/engine/combat/tracker-startup.ts
function isMidRound(previous, current) {
	const hasOpenTurn = !previous.epochId && !!getRowRecord(current.rowKeys[0]).creature.latestTurn?.open;
	const isSameOrder = isJsonEqual(current.rowKeys, previous.rowKeys);
	return hasOpenTurn || !isSameOrder && !isSortedDescending(current.totals);
}
function resetTurnLog(previous, current) {
	const topRowKey = current.rowKeys[0];
	if (isMidRound(previous, current) && getTrackerState().phase === "rolling")
		recordTurnAdvance(getTrackerState().epochId);
	const turn = getTrackerState().phase === "rolling" ? createTurn(topRowKey) : createTurnInProgress(topRowKey);
	const isSameOrder = isJsonEqual(current.rowKeys, previous.rowKeys);
	setTurnLog({ passed: [turn], upcoming: isSameOrder ? previous.turns.upcoming : [] });
}
function syncActiveTracker(previous, current) {
	const wasOpen = previous.phase !== "none";
	const rolledRowKeys = getRowsWithNewTotals(previous, current);
	setTrackerRows(current);
	if (!wasOpen) {
		if (previous.rowKeys.length && !rolledRowKeys.length) recordTrackerReopened();
		else recordCombatStart();
	}
	recordInitiativeRolls(rolledRowKeys, 0);
	if (!wasOpen || current.rowKeys[0] !== previous.rowKeys[0]) resetTurnLog(previous, current);
}
function syncTrackerAtStartup(current, { isOpen }) {
	const previous = getTrackerState();
	const hasRows = current.rowKeys.length > 0;
	if (hasRows && isOpen) return syncActiveTracker(previous, current);
	const wasOpen = previous.phase !== "none";
	if (hasRows || wasOpen && isOpen) setTrackerRows(current);
	if (wasOpen || previous.initiativeCallId && !isOpen) recordCombatEnd();
}

// src/engine/combat/missing-rows.ts
var getPageId = (token) => getTextProperty(token, "_pageid");
var isLivingHero = (handle) => isHeroHandle(handle) && !hasCondition(getApparentCreature(getCreatureRecord(handle.id).creature), "dead");
function reportHeroesWithoutRows(job) {
	const rowTokens = getTrackerState().rowKeys.flatMap((rowKey) => getRowToken(rowKey) ?? []);
	const characterIdsWithRows = new Set(rowTokens.map(getTokenCharacterId));
	const pageIds = new Set(rowTokens.map(getPageId));
	const isOnCombatPage = (token) => pageIds.size ? pageIds.has(getPageId(token)) : filterOnPlayersPage([token]).length > 0;
	const handlesById = new Map(
		[...findManagedHandles(isHero), ...getPlayerHandles()].map((handle) => [
			handle.character?.id ?? handle.id,
			handle
		])
	);
	const heroes = [...handlesById.values()].filter((handle) => !characterIdsWithRows.has(handle.character?.id ?? handle.id)).filter(isPartyHandle).filter(isLivingHero).flatMap((handle) => {
		const token = getPrimaryToken(handle);
		const isInView = token && !isTokenHidden(token) && isOnCombatPage(token);
		return isInView ? { id: token.id, name: getDisplayName(handle) } : [];
	});
	const offersRoll = getSettings().initiative === "on";
	if (heroes.length)
		job.outbox.addPanel([GM_AUDIENCE], renderMissingRowsPrompt(heroes, { offersRoll }));
}

// src/engine/combat/phases.ts
function beginCombat(job) {
	const { phase } = getTrackerState();
	recordCombatStart();
	endOpenTurns(job);
	if (phase === "running") applyCombatEnd(job);
}
function callForInitiative(job) {
	if (["running", "over"].includes(getTrackerState().phase)) beginCombat(job);
	recordInitiativeCall();
}
function interruptCombat(job, undoGroupId) {
	const { phase } = getTrackerState();
	recordCombatInterruption(undoGroupId);
	if (isCombatPhaseActive(phase)) applyCombatEnd(job, undoGroupId);
}
function resumeCombatAfterUndo(job, undoneGroupIds) {
	const { interrupted, epochId } = getTrackerState();
	if (!interrupted || !undoneGroupIds.includes(interrupted.undoGroupId)) return;
	revertCombatInterruption(interrupted);
	revertEntriesInScope(job, { epochId, actionTypes: ["time", "end-combat"] });
}
function revokeAllowedSkills(job) {
	for (const loaded of job.loadManagedCreatures(({ allowedSkill }) => !!allowedSkill))
		loaded.applyAction({ type: "allow", skill: null });
}
function endCombat(job, reason) {
	const { phase, initiativeCallId } = getTrackerState();
	const keepsCall = reason === "cleared" && phase === "rolling" && !!initiativeCallId && !getRecentInitiativeRolls(initiativeCallId).length;
	recordCombatEnd({ keepsCall });
	if (keepsCall) return;
	if (initiativeCallId || isCombatPhaseActive(phase)) revokeAllowedSkills(job);
	if (phase === "none") return;
	if (isCombatPhaseActive(phase)) applyCombatEnd(job);
	offerPlayOut(job);
}

// src/engine/combat/tracker-sync.ts
var REPLACED_TOTAL_TTL_MS = 5e3;
var recentlyReplacedTotals = new TtlMap(REPLACED_TOTAL_TTL_MS);
var MACRO_ROW_TIMEOUT_MS = 2e3;
var recentlyChangedRows = new TtlMap(MACRO_ROW_TIMEOUT_MS);
function applyPendingEdits(job) {
	const managedHandles = findManagedHandles(
		(creature, history) => isHero(creature) || history.length > 0
	);
	const handlesById = new Map(
		[...managedHandles, ...getTrackerHandles()].map((handle) => [handle.id, handle])
	);
	job.loadCreatures([...handlesById.values()].filter(({ hitPoints }) => hitPoints.detectChanges()));
}
var getRolledRowKeys = (current) => getRowsWithNewTotals(getTrackerState(), current).filter(isCreatureRow);
var getRowTotal = ({ rowKeys, totals }, rowKey) => totals[rowKeys.indexOf(rowKey)];
function recordRowsAndRolls(current) {
	const previous = getTrackerState();
	const rolledRowKeys = getRolledRowKeys(current);
	for (const rowKey of rolledRowKeys) {
		const hadRolled = rowKey in previous.initiativeRollIds;
		recentlyReplacedTotals.set(rowKey, hadRolled ? getRowTotal(previous, rowKey) : null);
		recentlyChangedRows.set(rowKey, true);
	}
	if (previous.phase === "running")
		setUnsortedChanges(updateUnsortedChanges(previous, current, ROW_CLASSIFIER));
	recordInitiativeRolls(rolledRowKeys.filter((rowKey) => getRowTotal(current, rowKey) !== 0));
	setTrackerRows(current);
}
function syncTopRow(job, { hasNewTotals }) {
	const { phase, rowKeys, turns } = getTrackerState();
	const topRowKey = rowKeys[0];
	const isNewTop = topRowKey !== getLast(turns.passed)?.rowKey;
	const isStillRolling = hasNewTotals && !turns.upcoming.some(({ previousTracker }) => previousTracker);
	if (phase === "rolling" && (isNewTop || isStillRolling))
		beginProvisionalFirstTurn(job, topRowKey);
	else if (isNewTop) setTurnLog({ ...turns, passed: [createTurnInProgress(topRowKey)] });
}
function syncNewCombat(job, current) {
	beginCombat(job);
	recordRowsAndRolls(current);
	syncTopRow(job, { hasNewTotals: true });
}
function syncTrackerOpening(job, current) {
	if (!current.rowKeys.length) return;
	applyPendingEdits(job);
	const isNewCombat = !getTrackerState().rowKeys.length || getRolledRowKeys(current).length > 0 || getRecentInitiativeRolls().length > 0;
	if (isNewCombat) return syncNewCombat(job, current);
	setTrackerRows(current);
	recordTrackerReopened();
	syncTopRow(job, { hasNewTotals: false });
}
var getUnskippedRowKeys = ({ rowKeys }) => rowKeys.filter((rowKey) => !ROW_CLASSIFIER.isSkipped(rowKey));
function advanceToTopRow(job, previous, current, { isDelay }) {
	const isFirstNext = getTrackerState().phase === "rolling";
	const skippedRowKeys = getSkippedRows(previous.rowKeys, current.rowKeys).filter(isCreatureRow);
	for (const rowKey of skippedRowKeys) advanceTurn(job, rowKey);
	const mayBeBack = isBackRotation(getUnskippedRowKeys(previous), getUnskippedRowKeys(current));
	advanceTurn(job, current.rowKeys[0], { isDelay, mayBeBack });
	if (isFirstNext) reportHeroesWithoutRows(job);
}
function syncTrackerMove(job, current, { isOwnWrite }) {
	const previous = getTrackerState();
	const { phase } = previous;
	const hasNewTotals = getRolledRowKeys(current).length > 0;
	const isRerolled = phase === "over" ? hasNewTotals : phase === "running" && areMostRowsRerolled(previous, current);
	if (isRerolled && !isOwnWrite) return syncNewCombat(job, current);
	const move = isOwnWrite ? "other" : classifyTrackerMove(previous, current, phase, ROW_CLASSIFIER);
	if (move !== "other") applyPendingEdits(job);
	recordRowsAndRolls(current);
	if (move === "other") syncTopRow(job, { hasNewTotals });
	else if (move === "back") revertTurn(job, current.rowKeys[0]);
	else advanceToTopRow(job, previous, current, { isDelay: move === "delay" });
}
function syncOpenTracker(job, current, { isOwnWrite = false } = {}) {
	if (getTrackerState().hasWarnedOfClosedTracker) setClosedTrackerWarned(false);
	if (getTrackerState().phase === "none") return syncTrackerOpening(job, current);
	if (!isOwnWrite && areRowsEqual(current, getTrackerState())) return;
	if (current.rowKeys.length) return syncTrackerMove(job, current, { isOwnWrite });
	applyPendingEdits(job);
	setTrackerRows(current);
	endCombat(job, "cleared");
}
function syncClosedTracker(job, current) {
	const { phase, initiativeCallId, rowKeys, hasWarnedOfClosedTracker } = getTrackerState();
	if (phase !== "none" || initiativeCallId) {
		applyPendingEdits(job);
		endCombat(job, "closed");
	}
	if (!hasWarnedOfClosedTracker && isRotation(rowKeys, current.rowKeys)) {
		job.outbox.addLine([GM_AUDIENCE], "Turn tracker", CLOSED_TRACKER_TEXT);
		setClosedTrackerWarned(true);
	}
	if (current.rowKeys.length) recordRowsAndRolls(current);
}
function syncDeletedRows(job) {
	if (getTrackerState().phase === "none") return;
	const remainingRows = filterRows(getTrackerState(), (rowKey) => !isDeletedRow(rowKey));
	syncOpenTracker(job, remainingRows);
}

// src/engine/combat/tracker-watcher.ts
var POLL_DELAYS_MS = [100, 600];
var pendingSnapshots = [];
var lastFingerprint;
var readTrackerFingerprint = () => `${isTrackerOpen()} ${getTurnOrderJson()}`;
function tryKeepCurrentTurn(job, rows) {
	const previous = getTrackerState();
	if (previous.phase !== "running" || !previous.unsortedChanges) return false;
	const visibleRows = getVisibleRows(rows);
	const current = toTrackerRows(visibleRows, previous);
	const [, previousTurn] = [...previous.turns.passed].reverse();
	if (!isManualSort(previous, current, previousTurn?.rowKey, ROW_CLASSIFIER)) return false;
	setUnsortedChanges(void 0);
	const order = getOrderFromCurrentTurn(previous, current);
	const isTopRowUnchanged = current.rowKeys[0] === previous.rowKeys[0] && order[0] === 0;
	const isLatestSnapshot = isJsonEqual(rows, readTurnOrder());
	if (!previous.unsortedChanges.addedRowKeys.length || isTopRowUnchanged || !isLatestSnapshot)
		return false;
	writeTracker(
		job,
		order.map((index) => visibleRows[index])
	);
	return true;
}
function applySnapshot(job, { rows, isOpen, isUserChange }, { isOwnWrite = false } = {}) {
	syncDeletedRows(job);
	if (isUserChange && isOpen && rows && tryKeepCurrentTurn(job, rows)) return;
	const current = rows && toTrackerRows(getVisibleRows(rows), getTrackerState());
	if (!isOpen) syncClosedTracker(job, current ?? getTrackerState());
	else if (current) syncOpenTracker(job, current, { isOwnWrite });
}
function applyPendingSnapshots(job) {
	for (const snapshot of pendingSnapshots.splice(0)) applySnapshot(job, snapshot);
}
function snapshotTracker({ isUserChange = false } = {}) {
	const fingerprint = readTrackerFingerprint();
	if (fingerprint === lastFingerprint) return;
	lastFingerprint = fingerprint;
	const rows = readTurnOrder();
	const isOpen = isTrackerOpen();
	pendingSnapshots.push({ rows, isOpen, isUserChange });
	enqueueJob((job) => {
		applyPendingSnapshots(job);
		if (isUserChange && isOpen && !rows)
			job.outbox.addLine([GM_AUDIENCE], "Turn tracker", BROKEN_TRACKER_TEXT);
	});
}
function pollTrackerBriefly({ isUserChange = false } = {}) {
	snapshotTracker({ isUserChange });
	for (const delayMs of POLL_DELAYS_MS) scheduleTimeout(delayMs, () => snapshotTracker());
}
function applyTrackerSnapshots(job) {
	snapshotTracker();
	applyPendingSnapshots(job);
}
function openTracker(job, rows) {
	writeTurnOrder(rows);
	applyTrackerSnapshots(job);
}
function writeTracker(job, rows, pageId) {
	writeTurnOrder(rows, pageId);
	lastFingerprint = readTrackerFingerprint();
	applySnapshot(job, { rows, isOpen: true }, { isOwnWrite: true });
}
function startWatchingTracker(backupState) {
	const rows = readTurnOrder();
	pendingSnapshots.length = 0;
	lastFingerprint = readTrackerFingerprint();
	if (backupState) restoreTrackerState(backupState);
	if (rows) syncTrackerAtStartup(toTrackerRows(getVisibleRows(rows)), { isOpen: isTrackerOpen() });
}

// src/engine/jobs/status-query.ts
function readStatus(id) {
	const [handle, ...otherHandles] = typeof id === "string" ? getHandlesById(id) : [];
	if (!handle) return void 0;
	if (otherHandles.length && !isPartyHandle(handle)) return void 0;
	const loaded = readCreature(handle, handle.hitPoints.read(), { readsMonsterGear: true });
	return loaded && getCreatureStatus(loaded.creature, getSettings());
}
function queryStatus(id) {
	return new Promise((resolve) => {
		enqueueJob(() => {
			try {
				resolve(readStatus(id));
			} finally {
				resolve(void 0);
			}
		});
	});
}

// src/rules/setting-scopes.ts
var hasSaves = (settings) => !!getActiveDeathRule(settings).saves;
var isLastStand = (settings) => settings["death-rule"] === "last-stand";
var isShieldBlockOn = (settings) => settings["shield-block"] === "on";
var SETTING_SCOPES = {
	saves: isLastStand,
	"immediate-save": (settings) => settings["death-rule"] === "additional",
	healing: isLastStand,
	"save-dc": (settings) => getActiveDeathRule(settings).saves?.rollType === "death-save",
	"check-dc": isLastStand,
	rolls: hasSaves,
	"secret-saves": hasSaves,
	"block-offers": isShieldBlockOn,
	"odd-point": isShieldBlockOn,
	"shield-bar": isShieldBlockOn
};
var isSettingInEffect = (key, settings) => SETTING_SCOPES[key]?.(settings) ?? true;

// src/cards/rule-explanations.ts
var explainDeathSaves = (settings) => [
	`At 0 HP you are dying. At the start of each of your turns, roll a d20: ${settings["save-dc"]} or more succeeds. Three successes make you stable, and three failures kill. A natural 1 is two failures; a natural 20 gives you 1 HP.`,
	"A hit at 0 HP is a failure, or two if critical. If the damage left over at 0 HP is as much as your maximum HP, you die.",
	`A DC ${MEDICINE_DC} Medicine check stabilizes you, and you wake with 1 HP after 1d${DEATH_RULES.standard.stableHoursDieSides} hours.`
];
var RULE_EXPLANATIONS = {
	standard: (settings) => ({
		title: "Death saves",
		summary: "plain 5e",
		paragraphs: explainDeathSaves(settings)
	}),
	additional: (settings) => ({
		title: "Additional death saves",
		summary: "each time a hero gets up, they carry one failure into the next knock-down",
		paragraphs: [
			...explainDeathSaves(settings),
			`Each time you get up from 0 HP you carry one more failure, ${MAX_CARRIED_FAILURES} at most, and your next knock-down starts with them. From knock-down number ${settings["immediate-save"]}, you also make a save right away.`,
			"A long rest clears all that, as does a short rest in which you spend Hit Dice. A rest on your sheet counts only if you spend Hit Dice, or regain them while at full HP. Otherwise, click the rest in the menu."
		]
	}),
	"last-stand": ({ saves, healing, "check-dc": dc }) => ({
		title: "Death Saves & Last Stands",
		summary: "a pool of saves for the whole campaign, and a heroic end",
		paragraphs: [
			`You start with ${pluralize(Number(saves), "Death Save")}, and no rest refills them. HP goes below 0, and at minus your maximum you die.`,
			`At 0 HP or less you are Downed, and make a DC ${dc} Constitution check. Succeed, and you stay conscious, though you cannot act or move. Fail, and you lose a Death Save, fall unconscious, and bleed 1d${BLEEDING_DIE_SIDES} a turn until a DC ${MEDICINE_DC} Medicine check stabilizes you.`,
			`Healing counts ${healing === "add" ? "up from your negative HP" : "from 0"}. If you were unconscious, you spend your next turn waking up.`,
			`Fail with no Death Save left, and you make a Last Stand: a long rest at once, then two turns of dodging, DCs of ${LAST_STAND_DC}, and every die on its highest face. After that your AC is 0 and nothing heals you. When your next turn starts you are fading: Downed, at 0 HP. You die within ${MINUTES_AFTER_LAST_STAND} minutes, for good.`
		]
	}),
	off: () => ({
		title: "No death rule",
		summary: "nothing happens at 0 HP",
		paragraphs: ["HardKnocks does nothing when a hero drops to 0 HP."]
	})
};
var explainDeathRule = (settings, ruleName = settings["death-rule"]) => RULE_EXPLANATIONS[ruleName](settings);
var FAILED_CHECK_TEXTS = {
	"lose-save": "costs a Death Save",
	unconscious: "knocks them out",
	"last-stand": "starts a Last Stand"
};
function describeNextKnockDown(creature, settings) {
	const forecast = getDeathRule(creature).forecastKnockDown(creature, settings);
	if (!forecast) return "";
	if (forecast.type === "check") return `a failed check ${FAILED_CHECK_TEXTS[forecast.onFailure]}`;
	const costs = [
		forecast.carriedFailures > 0 && pluralize(forecast.carriedFailures, "failure"),
		forecast.hasImmediateSave && "a save right away"
	].filter(Boolean);
	return costs.length ? `starts with ${costs.join(" and ")}` : "";
}

// src/cards/setting-descriptions.ts
var SETTING_DESCRIPTIONS = {
	"death-rule": "What happens to a hero at 0 HP",
	saves: "Death Saves that a hero starts with, under last-stand",
	"immediate-save": "The first knock-down that brings an extra save, under additional",
	healing: "Whether healing counts up from negative HP or from 0, under last-stand",
	"save-dc": "The DC of a death save",
	"check-dc": "The DC of the Constitution check, under last-stand",
	rolls: "Whether players or the script roll saves and checks",
	"secret-saves": "Who sees results and counts. With on, only the GM and the hero's player. With blind, only the GM sees a death save",
	"shield-block": "The shield block rule",
	"block-offers": "Whether a hit brings a Shield block button. With all, it does for monsters with shields too",
	initiative: "The skill initiative rule",
	"temp-hp": "Temporary HP absorbs damage first",
	overheal: "Typed healing can take a hero above the maximum HP",
	"mark-monsters": "Monsters at 0 HP get the dead marker",
	"odd-point": "Who takes the odd point of a blocked hit",
	"hp-bar": "The bar that holds an unlinked token's HP",
	"shield-bar": "A bar that shows the shield's HP and takes edits"
};
var MARKER_DESCRIPTIONS = {
	unconscious: "Dying, stable or waking",
	failures: "Failed death saves, while dying",
	successes: "Successful death saves, while dying",
	carried: "Carried failures, while up",
	stable: "Stable",
	downed: "Alive at 0 HP or less, under last-stand",
	saves: "Death Saves left, while Downed",
	"last-stand": "Turns of a Last Stand left, the running one included",
	spent: "Spent or fading",
	prone: "From getting up until someone takes it off",
	"shield-broken": "The shield is below its maximum HP",
	"shield-destroyed": "The shield is at 0 HP",
	dead: "Dead"
};
function formatSettingRange(key) {
	if (!isRangeSetting(key)) return void 0;
	const numbers = SETTINGS[key].values.map(Number);
	return `${Math.min(...numbers)} to ${Math.max(...numbers)}`;
}

// src/cards/menus.ts
var SKILL_QUERY = renderRollQuery("Skill", ...SKILL_NAMES.map(formatSkillName));
function renderPlayerMenuButtons(settings) {
	const { saves } = getActiveDeathRule(settings);
	return renderButtonRow(
		renderButton("Fix", "!hk fix", { isPrimary: true }),
		!!saves && renderButton(ROLL_TYPE_LABELS[saves.rollType].title, "!deathsave"),
		settings["shield-block"] === "on" && renderButton("Shield block", "!shieldblock"),
		settings.initiative === "on" && [
			renderButton("Initiative", "!hk init"),
			renderButton("Other skill", html`!hk init ${SKILL_QUERY}`)
		],
		renderButton("Short rest", "!hk rest short"),
		renderButton("Long rest", "!hk rest long"),
		renderButton("Status", "!hk status"),
		renderButton("Help", "!hk help")
	);
}
function renderGmMenuButtons(settings) {
	const renderGroup = (title, ...buttons) => buttons.some(Boolean) && [renderLine(renderBold(title)), renderButtonRow(...buttons)];
	return [
		renderButtonRow(
			renderButton("Fix", "!hk fix", { isPrimary: true }),
			renderButton("Undo", "!hk undo"),
			renderButton("Damage", html`!hk damage ${renderRollQuery("Damage")}`),
			renderButton("Heal", html`!hk heal ${renderRollQuery("Healing")}`),
			renderButton("Status", "!hk status")
		),
		renderGroup(
			"To start a fight",
			settings.initiative === "on" && [
				renderButton("Call for initiative", "!hk init call"),
				renderButton("Initiative", "!hk init"),
				renderButton("Group initiative", "!hk init --group"),
				renderButton("Allow a skill", html`!hk init allow ${SKILL_QUERY}`)
			]
		),
		renderGroup(
			"For the party",
			renderButton("Short rest", "!hk rest short --party"),
			renderButton("Long rest", "!hk rest long --party"),
			renderButton("Pass time", html`!hk time ${DURATION_QUERY}`)
		),
		renderGroup(
			"For the game",
			renderButton("Settings", "!hk settings"),
			renderButton("Help", "!hk help")
		)
	];
}
function renderMainMenu(settings, { isGm: isGm2 }) {
	const body = [
		renderSmallText("Select a token, then choose."),
		isGm2 ? renderGmMenuButtons(settings) : renderPlayerMenuButtons(settings)
	];
	return new ReusableButtonsHtml(renderPanel("HardKnocks", body).markup);
}
function renderSettingChoices(key, settings) {
	const range = formatSettingRange(key);
	if (range)
		return renderButton(
			`${settings[key]} (change)`,
			html`!hk config ${key} ${renderRollQuery(`${key}, ${range}`, settings[key])}`,
			{ isPrimary: true }
		);
	const values = [...SETTINGS[key].values];
	if (values.every((value) => Number(value) >= 0)) values.sort();
	return renderButtonRow(
		values.map((value) => {
			const isSelected = value === settings[key];
			return renderButton(isSelected ? `\u2713 ${value}` : value, `!hk config ${key} ${value}`, {
				isPrimary: isSelected
			});
		})
	);
}
function renderSettingRow(key, settings) {
	const settingKey = SETTING_KEYS.find((candidate) => candidate === key);
	if (settingKey)
		return renderListItem([
			renderBold(key),
			renderSmallText(SETTING_DESCRIPTIONS[settingKey]),
			renderSettingChoices(settingKey, settings)
		]);
	const command = html`!hk config ${key} ${MARKER_QUERY}`;
	return renderListItem([
		renderBold(key),
		renderSmallText(MARKER_DESCRIPTIONS[key.slice("marker-".length)]),
		renderButton(settings[key], command)
	]);
}
function renderSettingsMenu(settings) {
	const keys = SETTING_KEYS.filter((key) => isSettingInEffect(key, settings));
	const rows = keys.map((key) => renderSettingRow(key, settings));
	const othersLine = renderLine([
		"Settings of the rules that are off: ",
		renderButton("Other settings", "!hk config others")
	]);
	const markersLine = renderLine([
		renderBold("marker-NAME "),
		renderButton("Markers", "!hk config markers")
	]);
	const maintenanceButtons = renderButtonRow(
		renderButton("Check", "!hk check"),
		renderButton("Token actions", "!hk actions"),
		renderButton("Backup", "!hk backup")
	);
	return new ReusableButtonsHtml(
		renderPanel("Settings", [rows, othersLine, markersLine, maintenanceButtons]).markup
	);
}
function renderOtherSettingsMenu(settings) {
	const keys = SETTING_KEYS.filter((key) => !isSettingInEffect(key, settings));
	const rows = keys.map((key) => renderSettingRow(key, settings));
	const note = renderLine("These have no effect until their rule is on.");
	return new ReusableButtonsHtml(renderPanel("Other settings", [note, rows]).markup);
}
function renderMarkersMenu(settings) {
	const rows = MARKER_NAMES.map((name) => renderSettingRow(`marker-${name}`, settings));
	return renderPanel("Markers", rows);
}
function renderBoxesExplanation(party, settings) {
	const text = "The death save boxes on the sheets now count Death Saves: each unticked box is one. A ticked box is no failure.";
	const renderPoolLine = ({ name, creature }) => !hasSecretSaves(creature, settings) && renderLine([
		renderBold(name),
		`: ${pluralize(getCreatureStatus(creature, settings).saves, "Death Save")}`
	]);
	return renderPanel(explainDeathRule(settings).title, [
		renderLine(text),
		party.map(renderPoolLine)
	]);
}
var MAX_FINDINGS = 20;
function renderCheckPanel(findings) {
	if (!findings.length)
		return renderPanel("Check", renderLine("Nothing wrong was found in this game."), "good");
	const rows = findings.slice(0, MAX_FINDINGS).map(({ problem, fix }) => renderListItem([problem, renderButtonRow(fix)]));
	const truncationNote = findings.length > MAX_FINDINGS && renderSmallText("Check again for the rest once these are mended.");
	return renderPanel("Check", [rows, truncationNote], "warning", `${findings.length} to look at`);
}
function renderWelcomePanel(settings) {
	return renderPanel("Welcome to HardKnocks", [
		renderLine("It is running: type damage into a bar as you always do."),
		renderListItem([
			renderBold("1. Choose the death rule"),
			SETTINGS["death-rule"].values.map(
				(rule) => renderSmallText(`${rule}: ${explainDeathRule(settings, rule).summary}.`)
			),
			renderSettingChoices("death-rule", settings)
		]),
		renderListItem([
			renderBold("2. Give players their buttons"),
			renderSmallText("Buttons on every token: the menu, Fix, and one for each rule that is on."),
			renderButton("Add token actions", "!hk actions", { isPrimary: true })
		]),
		renderBold("3. Play"),
		renderSmallText(
			"To begin a fight, click Call for initiative in the menu. To end it, close the turn tracker."
		),
		renderSmallText("Type !hk for the menu. The handout Help: HardKnocks explains the rules."),
		renderButtonRow(renderButton("Menu", "!hk menu"), renderButton("Settings", "!hk settings"))
	]);
}

// src/cards/status.ts
function renderStatusButtons(view, reader) {
	const { creature, settings } = view;
	const isController = reader !== "other";
	const hasShieldButton = settings["shield-block"] === "on" && (reader === "GM" || isController && !!creature.shield);
	const isLivingMonster = !isHero(creature) && creature.hp > 0;
	return renderButtonRow(
		isController && isRollDue(creature) && [renderRollButtons(view), html`<br>`],
		!!view.ambiguousTurnId && renderBackButton(view.ambiguousTurnId),
		renderConditionButtons(view),
		isController && renderHitDiceButton(view),
		renderAdvanceTimeButtons(view, { isController }),
		hasShieldButton && renderShieldButton(view),
		isLivingMonster && renderGmButton("Make death saves", `!deathsave hero ${formatTargetFlag(view)}`)
	);
}
function renderStatusPanel(unredactedView, reader) {
	const { view, showCounts } = redactViewForReader(unredactedView, reader);
	const { creature, settings } = view;
	const forecast = showCounts && hasCondition(creature, "up") && describeNextKnockDown(creature, settings);
	const showShield = settings["shield-block"] === "on";
	return renderCreaturePanel(view, [
		renderCreatureSummary(view, { showCounts, showShield, showWakeTime: true }),
		hasCondition(creature, "last-stand") && creature.hp <= 0 && renderLine(renderEventText({ type: "downed-in-last-stand" }, view)),
		!!forecast && renderLine(`Next knock-down: ${forecast}.`),
		!!creature.allowedSkill && renderLine(renderEventText({ type: "allowed", skill: creature.allowedSkill }, view)),
		renderStatusButtons(view, reader)
	]);
}
function renderStatusLine(unredactedView, reader) {
	const { view } = redactViewForReader(unredactedView, reader);
	return html`${renderBold(view.name)}: ${formatCondition(view)}, ${formatHp(view)}`;
}

// src/commands/core/permissions.ts
var isControlledBySender = ({ isFromGm, playerId }, handle) => isFromGm || getPlayerAudience(handle).includes(playerId);
function getReaderRole(context, { handle }) {
	if (context.isFromGm) return "GM";
	return isControlledBySender(context, handle) ? "controller" : "other";
}
var mayReadCreature = (context, loaded) => isControlledBySender(context, loaded.handle) || isPublicCreature(loaded);
var mayListCreature = (context, loaded) => isControlledBySender(context, loaded.handle) || isPublicCreature(loaded) && isCreatureInView(loaded.handle);

// src/cards/violations.ts
var VIOLATION_TEXTS = {
	"already-blocked": "has blocked that hit already.",
	"already-critical": "has had that hit counted as critical already.",
	"already-dead": "is dead already.",
	"already-halved": "has had that hit halved already.",
	"already-knocked-out": "has been knocked out already.",
	"already-stable": "is stable already.",
	"already-stayed-up": "has stayed at 1 HP already.",
	incapacitated: "was unconscious, Downed or dead when hit.",
	"incompatible-hits": "has blocked one of those hits, and only one was halved, so they cannot be joined.",
	"knock-out-in-last-stand": "cannot be knocked out once a Last Stand has begun.",
	"natural-one": "rolled a natural 1, which no bonus changes.",
	"no-absorbed-hit": "has no typed hit that temporary HP absorbed.",
	"no-carried-failures": "has no recent knock-down that began with carried failures.",
	"no-consecutive-hits": "has not been hit twice running in one turn.",
	"no-damage-to-halve": "took no damage from that hit.",
	"no-death-save": "has no death save to make.",
	"no-duplicate-tick": "has no box that was ticked for the roll just before it.",
	"no-exhaustion": "has no recent roll that exhaustion may be missing from.",
	"no-failed-roll": "has no failed save or check.",
	"no-hit-at-zero": "has no recent hit at 0 HP for a critical hit to make worse.",
	"no-hit-dice-to-spend": "is not in a short rest with anything left to clear.",
	"no-hit-to-block": "has no hit to block. For one not yet typed, give its damage: !shieldblock 12.",
	"no-monster-at-zero": "is no monster at 0 HP.",
	"no-overtaken-roll": "has no recent roll that was never made.",
	"no-reaction": "has no reaction until their next turn.",
	"no-recent-edit": "has no recent edit to correct. To take back a change, use !hk undo.",
	"no-recent-hit": "has no recent hit.",
	"no-recent-knock-down": "has no recent hit that took them to 0 HP.",
	"no-save-due": "has no death save due. The next falls at the start of their turn.",
	"no-second-roll": "has no second roll on the sheet to use.",
	"no-sheet-rest-while-downed": "has taken no short rest on the sheet while Downed.",
	"no-shield-proficiency": "is not proficient with shields.",
	"no-shield-to-repair": "has no shield to repair.",
	"no-shield-to-set": "has no shield. The GM gives one with !shieldblock equip.",
	"no-shield-to-unequip": "has no shield to take.",
	"no-such-roll": "has no such roll to make.",
	"no-unused-d20": "has no recent roll with a second d20.",
	"not-dead": "is not dead.",
	"not-dying": "is not dying.",
	"not-spent": "can pass away only once a Last Stand has worn off.",
	"not-wielding-shield": "is not wielding a shield.",
	"nothing-to-reveal": "has no secret outcome to reveal.",
	"nothing-to-undo": "has nothing to undo.",
	"partly-halved": "has had part of that hit halved. Give its whole damage with Wrong number first.",
	"rest-repair-of-destroyed-shield": "has a destroyed shield, which no rest mends. See !hk shield.",
	"resurrection-after-last-stand": "made a Last Stand, and nobody is resurrected after one.",
	"rule-carries-no-failures": "carries no failures: that takes death-rule additional.",
	"rule-has-no-pool": "has no pool: that takes death-rule last-stand.",
	"sheet-timeout": "has a sheet that did not answer in time. Try again.",
	"shield-block-off": "cannot block: that rule is off.",
	"shield-destroyed": "has a destroyed shield.",
	"shield-undamaged": "has an undamaged shield.",
	"unreadable-sheet": "has a 2024 sheet, which Mod sandbox 1.0 cannot read. See !hk check.",
	"zero-bonus": "would gain nothing from a bonus of 0.",
	"count-needs-death-rule": ({ countName }) => `follows no death rule, so has no "${countName}".`,
	"count-needs-dying": ({ countName }) => `is not dying, so has no ${countName}.`,
	"count-not-in-last-stand": ({ countName }) => `has no "${countName}" under last-stand. Set "saves".`,
	"below-lower-bound": ({ amount }) => `took at least ${amount} from that hit. Give the whole damage, which is ${amount} or more.`,
	"hit-too-old": ({ amount }) => `took that hit of ${amount} before time passed or a reset, and it is too late to block it.`,
	"same-damage": ({ amount }) => `has had that hit counted as ${amount} already.`,
	"shield-hp-above-maximum": ({ maxHp }) => `has a shield of at most ${maxHp} HP.`
};
function describeViolation(violation) {
	const text = VIOLATION_TEXTS[violation.reason];
	return typeof text === "string" ? text : text(violation);
}
var GM_APPROVAL_TEXTS = {
	"bonus-above-limit": `That is more than ${MAX_LATE_BONUS} in all.`,
	"death-save-since": "They have rolled a death save since it happened.",
	"refunds-death-save": "That would bring back a Death Save.",
	"resurrected-since": "They have been resurrected since it happened.",
	"reverts-last-stand": "That would take back a Last Stand that has had a turn.",
	"revives-dead": "That could bring back the dead.",
	"second-reroll": "It has been rolled again once already.",
	"turn-since": "They have had a turn since it happened."
};

// src/commands/core/errors.ts
var UserInputError = class extends Error {
};
var TargetError = class extends Error {
};
var CommandAborted = class extends Error {
};

// src/commands/core/parser.ts
var INPUT_LIMITS = {
	commandLength: 8e3,
	targets: 250,
	amount: 9999,
	bonus: 99,
	hours: 8760
};
var FLAG_VALUE_TYPES = {
	ids: "ids",
	adv: "none",
	dis: "none",
	bonus: "sum",
	roll: "word",
	crit: "none",
	resist: "none",
	new: "none",
	force: "none",
	dr: "word",
	hp: "word",
	tool: "words",
	"hit-dice": "none",
	party: "none",
	all: "none",
	group: "none",
	next: "none",
	damage: "word",
	healing: "word",
	// The remaining flags are sent by the script's own buttons.
	button: "word",
	hit: "word",
	change: "word",
	held: "word",
	pick: "word",
	allow: "none",
	first: "none",
	skip: "word",
	sheet: "word",
	whole: "none",
	confirm: "none"
};
var FLAG_ALIASES = new Map([
	["advantage", "adv"],
	["disadvantage", "dis"],
	["critical", "crit"],
	["hitdice", "hit-dice"],
	["id", "ids"]
]);
function parseFlagName(word) {
	const name = /^(?:--|[\u2013\u2014]-?)([a-z][a-z-]{0,13})$/i.exec(word)?.[1]?.toLowerCase();
	return name && (FLAG_ALIASES.get(name) ?? name);
}
function isPartOfFlagValue(word, flag, currentValue) {
	const valueType = FLAG_VALUE_TYPES[flag];
	if (valueType === "sum") return !currentValue || /^[+-]/.test(word) || /[+-]$/.test(currentValue);
	return valueType === "words" || valueType === "word" && !currentValue;
}
var isTargetId = (word, previousIds) => toNumber(word) === void 0 && (!previousIds.length || word.startsWith("-"));
function tokenizeCommand({ content, inlinerolls }, replaceInlineRoll) {
	return content.replace(/\$\[\[(\d+)\]\]/g, (placeholder, index) => {
		const roll = inlinerolls?.[Number(index)];
		return roll ? String(replaceInlineRoll(roll)).replace(/\s/g, "") : placeholder;
	}).replace(/["\u201c\u201d]/g, "").replace(/[\u2018\u2019]/g, "'").replace(/(--[a-z]+)=/gi, "$1 ").trim().split(/\s+/);
}
function parseCommand(message, replaceInlineRoll = (roll) => roll.results.total) {
	const parsed = { words: [], flags: new Map(), targetIds: [] };
	let currentFlag = "";
	for (const word of tokenizeCommand(message, replaceInlineRoll)) {
		const flag = parseFlagName(word);
		const currentValue = parsed.flags.get(currentFlag) ?? "";
		if (flag) {
			currentFlag = flag;
			parsed.flags.set(flag, "");
		} else if (currentFlag === "ids" && isTargetId(word, parsed.targetIds)) {
			parsed.targetIds.push(...word.split(",").filter(Boolean));
		} else if (isPartOfFlagValue(word, currentFlag, currentValue)) {
			parsed.flags.set(currentFlag, `${currentValue} ${word}`.trim());
		} else {
			parsed.words.push(word);
			if (currentFlag !== "ids") currentFlag = "";
		}
	}
	return parsed;
}
function parseInteger(word, label, min, max) {
	const number2 = toNumber(word);
	if (number2 !== void 0 && Number.isInteger(number2) && number2 >= min && number2 <= max) {
		return number2 || 0;
	}
	const cause = word ? `"${word}" will not do` : "It is missing";
	throw new UserInputError(`${label} must be a whole number from ${min} to ${max}. ${cause}.`);
}
function parseAmount(word, label) {
	const number2 = toNumber(word);
	const rounded = number2 !== void 0 && number2 > 0 ? String(Math.floor(number2)) : word;
	return parseInteger(rounded, label, 0, INPUT_LIMITS.amount);
}
var parseHp = (word, label = "HP") => parseInteger(word, label, -INPUT_LIMITS.amount, INPUT_LIMITS.amount);
function parseIntegerFlag({ flags }, flag, min = 0, max = Number.MAX_SAFE_INTEGER) {
	return flags.has(flag) ? parseInteger(flags.get(flag), `--${flag}`, min, max) : void 0;
}
function parseChoice(word, label, choices) {
	const match = choices.find((choice) => normalizeName(choice) === normalizeName(word ?? ""));
	if (match) return match;
	const cause = word ? ` "${word}" is not.` : "";
	throw new UserInputError(`${label} must be one of: ${choices.join(", ")}.${cause}`);
}
function parseSkill(words) {
	const text = words.join(" ");
	const skill = SKILL_NAMES.find((name) => normalizeName(name) === normalizeName(text));
	if (skill) return skill;
	const cause = text ? `"${text}" is not a skill.` : "Name a skill.";
	throw new UserInputError(
		`${cause} The skills are: ${SKILL_NAMES.map(formatSkillName).join(", ")}.`
	);
}
var SECONDS_PER_UNIT = {
	s: 1,
	r: TURN_SECONDS,
	m: 60,
	h: HOUR_SECONDS,
	d: 24 * HOUR_SECONDS
};
var DURATION_PATTERN = /(?<![\d.])(\d+(?:\.\d*)?|\.\d+) ?(s(?:ec(?:ond)?s?)?|r(?:ounds?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)(?![a-z]) ?/g;
function parseDurationSeconds(words) {
	const text = words.join(" ");
	let totalSeconds = 0;
	const unparsedText = text.toLowerCase().replace(DURATION_PATTERN, (_, count, unit) => {
		totalSeconds += Number(count) * SECONDS_PER_UNIT[unit[0]];
		return "";
	});
	if (unparsedText || totalSeconds < 1) {
		const cause = text ? `"${text}" is no length of time. ` : "";
		throw new UserInputError(`${cause}Give a number and a unit, such as 30s, 10m or 2h.`);
	}
	if (totalSeconds > INPUT_LIMITS.hours * HOUR_SECONDS)
		throw new UserInputError(`At most ${INPUT_LIMITS.hours}h can pass at once.`);
	return Math.round(totalSeconds);
}
var WORD_ALIASES = new Map([
	["hardknocks", "hk"],
	["stabilise", "stabilize"],
	["initiative", "init"],
	["settings", "config"]
]);
function normalizeCommandWord(word = "") {
	const normalized = normalizeName(word);
	return WORD_ALIASES.get(normalized) ?? normalized;
}

// src/commands/core/button-expiry.ts
var hasLifeStageChanged = ({ id }, sentId) => getLastChangeId("lastLifeStageChangeId", [id]) >= sentId;
var hasGoneDownOrDied = (loaded, sentId) => hasLifeStageChanged(loaded, sentId) && getLifeStage(loaded.creature) !== "up";
function createFieldTest(select) {
	return {
		creature({ creature, history }, sentId) {
			const group = history.find(({ id }) => id > sentId);
			const earlier = group && unpackCreature(group.amendment?.before ?? group.entries[0].before);
			return !!earlier && !isJsonEqual(select(earlier), select(creature));
		}
	};
}
var EXPIRY_TESTS = {
	/** Nothing but its own use ends it. */
	none: {},
	creature: { creature: ({ id }, sentId) => getLastChangeId("lastChangeId", [id]) >= sentId },
	lifeStage: { creature: hasLifeStageChanged },
	/** Healing is still of use to a creature that got up, but not by one that went down or died since. */
	healing: { creature: hasGoneDownOrDied },
	/** The turn has been played, or the tracker will play it. */
	nextTurn: {
		creature: (loaded, sentId) => hasLifeStageChanged(loaded, sentId) || (loaded.creature.latestTurn?.id ?? 0) > sentId || hasTrackerTurns(loaded.handle)
	},
	boxes: createFieldTest((creature) => [creature.carriedFailures, creature.savesLost]),
	maxHp: createFieldTest(({ maxHp }) => maxHp),
	shield: createFieldTest(({ shield }) => [shield?.itemId, shield?.maxHp]),
	shieldHp: createFieldTest(({ shield }) => [shield?.itemId, shield?.hp]),
	/** A rest that was asked for does not reach into a later combat. */
	rest: { getLastGameChangeId: () => getTrackerState().combatStartId },
	/** The rest's own Hit Dice may get the hero up, but it does not clear a later knock-down. */
	sheetRest: {
		creature: (loaded, sentId) => hasGoneDownOrDied(loaded, sentId) || loaded.historyWindow.knockDownHits.some(({ id }) => id > sentId),
		getLastGameChangeId: () => getTrackerState().combatStartId
	},
	untilTimePasses: { getLastGameChangeId: () => getTrackerState().timeAdvanceId },
	combat: {
		getLastGameChangeId: () => Math.max(getTrackerState().combatEndId, getTrackerState().timeAdvanceId)
	},
	allCreatures: { getLastGameChangeId: () => getLastChangeId("lastChangeId") }
};
var getExpiryTests = (policy) => EXPIRY_TESTS[policy];
var hasSubjectChanged = (policy, loaded, sentId) => getExpiryTests(policy).creature?.(loaded, sentId) ?? false;
var hasGameChanged = (policy, sentId) => (getExpiryTests(policy).getLastGameChangeId?.() ?? 0) >= sentId;

// src/commands/core/button-nonces.ts
var EXPIRED_BUTTON_TEXT = "That button is out of date, and nothing was changed. The menu and Status have the ones that apply now.";
var ButtonNonces = class {
	constructor(ids) {
		this.ids = ids;
		this.consumedScopes = new Set();
	}
	/**
	 * Returns `false` if a nonce is already used in `scope`. `scope` is the command's name or, for an
	 * `isOncePerCreature` command, the creature's id.
	 */
	consume(scope) {
		if (this.ids.some((nonce) => isNonceUsed(nonce, scope))) return false;
		for (const nonce of this.ids) setNonceUsed(nonce, scope, { isUsed: true });
		this.consumedScopes.add(scope);
		return true;
	}
	consumeForCreature({ id }) {
		if (!this.consume(id))
			throw new TargetError("has used that button already, and nothing was changed.");
	}
	/** Reverts this click's `consume(scope)`, if there was one. */
	release(scope) {
		if (!this.consumedScopes.delete(scope)) return;
		for (const nonce of this.ids) setNonceUsed(nonce, scope, { isUsed: false });
	}
};
function wasAmendedSince({ history }, entryId, nonce) {
	const getActionAndRolls = (undoGroups) => getEffectiveEntries(undoGroups).filter(({ id }) => id === entryId).flatMap(({ action, rolls }) => [action, rolls]);
	const historyAtNonce = history.filter(({ id }) => id <= nonce);
	return !isJsonEqual(getActionAndRolls(historyAtNonce), getActionAndRolls(history));
}
function loadSubjects(context) {
	const subjectIds = context.command.getSubjectIds?.(context) ?? (context.flags.has("ids") || context.flags.has("pick") ? context.targetIds : []);
	return context.job.loadCreatures(subjectIds.flatMap(getHandlesById));
}
function requireUnexpiredButton(context, policy) {
	const { flags, nonces } = context;
	if (!nonces.ids.every(isNonceInRange)) throw new UserInputError(EXPIRED_BUTTON_TEXT);
	const subjects = loadSubjects(context);
	const entryId = parseIntegerFlag(context, "hit");
	if (entryId === void 0 && !flags.has("change")) {
		const sentId = Math.min(...nonces.ids);
		const expiredIds = subjects.filter((loaded) => hasSubjectChanged(policy, loaded, sentId)).map(({ id }) => id);
		const areAllExpired = expiredIds.length > 0 && expiredIds.length === subjects.length;
		if (areAllExpired || hasGameChanged(policy, sentId))
			throw new UserInputError(EXPIRED_BUTTON_TEXT);
		context.targetIds = context.targetIds.filter((id) => !expiredIds.includes(id));
	} else if (flags.has("allow")) {
		const amended = subjects.find((loaded) => wasAmendedSince(loaded, entryId, nonces.ids[0]));
		if (amended)
			throw new UserInputError(
				`${amended.name} has had that hit or roll changed since the request, so the request is dropped.`
			);
	}
}
function consumeButtonNonces(context) {
	const { name, buttonExpiry = "creature", isOncePerCreature } = context.command;
	if (!context.nonces.ids.length || buttonExpiry === "never") return;
	if (!isOncePerCreature && !context.nonces.consume(name))
		throw new UserInputError("That button has been used, and nothing was changed.");
	requireUnexpiredButton(context, buttonExpiry);
}

// src/commands/core/requests.ts
var FOLLOW_UP_FLAGS = ["button", "held"];
var MAX_PLAYER_NAME_LENGTH = 80;
function createFollowUpCommand({ command, message, flags }, ...extraFlags) {
	const { content, who, playerid, inlinerolls } = message;
	const storedFlags = [...flags].filter(([flag]) => flag !== "ids" && flag !== "pick");
	const pendingId = storePendingCommand({
		content,
		who,
		playerid,
		inlinerolls,
		flags: storedFlags
	});
	return [command.name, ...extraFlags, `--held ${pendingId}`].join(" ");
}
function getTargetIds({ flags, targetIds }, message) {
	if (flags.has("ids")) return targetIds;
	if (flags.has("pick")) return [flags.get("pick")];
	return (message.selected ?? []).filter(({ _type = "graphic" }) => _type === "graphic").map(({ _id }) => _id);
}
function resumePendingCommand(pendingId, followUp) {
	const { playerid } = followUp.message;
	const pending = findPendingCommand(pendingId);
	if (!pending || !(pending.playerid === playerid || isGm(playerid)))
		throw new UserInputError(EXPIRED_BUTTON_TEXT);
	const originalMessage = { ...pending, type: "api" };
	const addedFlags = [...followUp.flags].filter(([flag]) => !FOLLOW_UP_FLAGS.includes(flag));
	const parsed = {
		words: parseCommand(originalMessage).words,
		flags: new Map([...pending.flags, ...addedFlags]),
		targetIds: followUp.targetIds
	};
	const originalNonce = parseIntegerFlag(parsed, "button");
	const nonces = originalNonce ? [...followUp.nonces, originalNonce] : followUp.nonces;
	return { ...parsed, message: originalMessage, nonces };
}
function resolveCommandInput(message) {
	if (message.content.length > INPUT_LIMITS.commandLength)
		throw new UserInputError(
			`A command can be at most ${INPUT_LIMITS.commandLength} characters long.`
		);
	const parsed = parseCommand(message);
	if (parsed.flags.has("help")) return resolveCommandInput({ ...message, content: "!hk help" });
	const targetIds = [...new Set(getTargetIds(parsed, message))];
	const nonce = parseIntegerFlag(parsed, "button");
	const pendingId = parseIntegerFlag(parsed, "held");
	const input = { ...parsed, targetIds, message, nonces: nonce === void 0 ? [] : [nonce] };
	return pendingId === void 0 ? input : resumePendingCommand(pendingId, input);
}
function sendGmRequest(context, text, command, { label, gmOnlyText = "" } = {}) {
	const player = getPlayer(context.playerId);
	const playerName = player ? getTextProperty(player, "_displayname").slice(0, MAX_PLAYER_NAME_LENGTH) : "A player";
	const causeId = context.isFromCard ? `${context.flags.get("button")} ${getLastChangeId("lastChangeId")}` : void 0;
	const status2 = requestGmDecision(context.job.outbox, {
		text: `${playerName} asks to ${text} ${gmOnlyText}`.trim(),
		command,
		label,
		causeId
	});
	context.replyWithoutActing(REQUEST_STATUS_TITLES[status2], `You ask to ${text}`);
}
function requestApproval(context, loaded, { actionText, reasonText, gmOnlyText, flags = [] }) {
	const text = reasonText ? `${actionText}. ${reasonText}` : `${actionText}.`;
	const command = createFollowUpCommand(context, ...flags, "--allow", formatTargetFlag(loaded));
	sendGmRequest(context, text, command, { gmOnlyText });
}
function requestRuleOverride(context, loaded, request) {
	if (!context.isFromGm) return requestApproval(context, loaded, request);
	const { reasonText, flags = [] } = request;
	const command = createFollowUpCommand(context, ...flags, formatTargetFlag(loaded));
	context.refuse([reasonText, renderButtonRow(renderButton("Block anyway", command))]);
}

// src/commands/core/targets.ts
var MAX_TARGET_CHOICES = 12;
function promptForTarget(context, choices, title = "Which one?", extraButton) {
	const buttons = choices.slice(0, MAX_TARGET_CHOICES).map(
		({ handle }) => renderButton(getDisplayName(handle), createFollowUpCommand(context, `--pick ${handle.id}`))
	);
	context.replyWithoutActing(title, [
		"Select one token, or choose:",
		renderButtonRow(buttons, extraButton)
	]);
	throw new CommandAborted();
}
function resolveHandle(context, id) {
	const token = getToken(id);
	if (token) indexToken(token);
	invalidateBarLinks(id);
	const matches = getHandlesById(id);
	const [firstMatch] = matches;
	if (!firstMatch) throw new UserInputError(`No token or character has the id "${id}".`);
	if (matches.length > 1 && context.isFromGm && !isPartyHandle(firstMatch)) {
		const choices = matches.map((handle) => ({ handle }));
		promptForTarget(context, choices);
	}
	return firstMatch;
}
function resolveNamedHandles(context) {
	const { targetIds } = context;
	if (context.flags.has("ids") && !targetIds.length)
		throw new UserInputError("--ids needs a token or character id.");
	if (targetIds.length > INPUT_LIMITS.targets) {
		throw new UserInputError(
			`One command takes at most ${INPUT_LIMITS.targets} targets, not ${targetIds.length}.`
		);
	}
	const handles = targetIds.map((id) => resolveHandle(context, id));
	const handlesById = new Map(handles.map((handle) => [handle.id, handle]));
	return [...handlesById.values()];
}
function requestOrRefuse(context, handles, refusalText) {
	const { describeRequest, requestsWhenTyped } = context.command;
	const mayRequest = describeRequest && (context.isFromCard || requestsWhenTyped);
	if (!mayRequest) return context.refuse(refusalText);
	const readableTargets = context.job.loadCreatures(handles.slice(0, MAX_TARGET_CHOICES)).filter((loaded) => mayReadCreature(context, loaded));
	for (const loaded of readableTargets)
		requestApproval(context, loaded, { actionText: describeRequest(loaded, context) });
	if (!handles.length || readableTargets.length < handles.length) context.refuse(refusalText);
}
function resolveControlledHandles(context) {
	const handles = resolveNamedHandles(context);
	const uncontrolledHandles = handles.filter((handle) => !isControlledBySender(context, handle));
	if (uncontrolledHandles.length)
		requestOrRefuse(context, uncontrolledHandles, "You can act only on a token that you control.");
	return handles.filter((handle) => !uncontrolledHandles.includes(handle));
}
function refuseNonCreature(context, handle) {
	const reasonText = handle.sheet.isUnreadable ? describeViolation({ reason: "unreadable-sheet" }) : "is no creature: it has no hero's sheet and no maximum HP.";
	context.refuse(`${getDisplayName(handle)} ${reasonText}`);
}
function loadTargets(context, handles) {
	for (const handle of handles)
		if (!context.job.loadCreature(handle)) refuseNonCreature(context, handle);
	return context.job.loadCreatures(handles);
}
var isAlive = ({ creature }) => getLifeStage(creature) !== "dead";
function omitSpareHeroes(creatures) {
	const heroes = creatures.filter((loaded) => isHero(loaded.creature) && isAlive(loaded));
	const heroesOutOfView = heroes.filter(({ handle }) => !isCreatureInView(handle));
	if (heroesOutOfView.length === heroes.length) return creatures;
	const spareHeroes = heroesOutOfView.filter(({ creature }) => getLifeStage(creature) === "up");
	return creatures.filter((loaded) => !spareHeroes.includes(loaded));
}
function preferMatching(creatures, filter) {
	const matches = creatures.filter(filter);
	return matches.length ? matches : creatures;
}
function loadSendersCreatures(context, filter) {
	if (!context.isFromGm)
		return context.job.loadCreatures(
			getPlayerHandles().filter((handle) => isControlledBySender(context, handle))
		);
	if (filter)
		return context.job.loadCreatures([...getPlayerHandles(), ...findManagedHandles(isHero)]);
	return context.job.loadCreatures(
		findCharacterHandles((character) => getControlledByIds(character).includes(context.playerId))
	);
}
function resolveTargets(context, filter) {
	if (context.hasExplicitTargets) {
		const targets2 = loadTargets(context, resolveControlledHandles(context));
		if (!targets2.length) throw new CommandAborted();
		return targets2;
	}
	const candidates = loadSendersCreatures(context, filter);
	const isMatch = filter ?? (() => true);
	const targets = context.isFromGm ? candidates.filter(isMatch) : preferMatching(preferMatching(omitSpareHeroes(candidates), isMatch), isAlive);
	if (targets.length > 1) promptForTarget(context, targets);
	if (!targets.length)
		throw new UserInputError("No target: select a token on the map first, and then try again.");
	return targets;
}
function applyActionToTargets(context, action, filter) {
	context.forEachTarget(
		resolveTargets(context, filter),
		(loaded) => context.applyAction(loaded, action)
	);
}
function resolveReadableTargets(context, verb) {
	const handles = resolveNamedHandles(context);
	if (context.isFromGm) return loadTargets(context, handles);
	const readableTargets = context.job.loadCreatures(handles).filter((loaded) => mayReadCreature(context, loaded));
	if (readableTargets.length < handles.length)
		context.refuse(`You can ${verb} only the party, and creatures that you control.`);
	return readableTargets;
}

// src/commands/gameplay/status.ts
function resolveStatusTargets(context) {
	if (context.hasExplicitTargets) return resolveReadableTargets(context, "see");
	const party = context.job.loadCreatures(getPlayerHandles()).filter(isPartyMember);
	const targets = party.filter((loaded) => mayListCreature(context, loaded));
	if (!targets.length)
		context.replyWithLine(
			"Status",
			context.isFromGm ? "There is no party: no player controls a hero. Select a token." : "No hero of the party is on the players' page."
		);
	return targets;
}
function showStatus(context, targets = resolveStatusTargets(context)) {
	for (const loaded of targets) {
		const view = createCreatureView(loaded);
		const readerRole = getReaderRole(context, loaded);
		if (targets.length > MAX_CREATURE_PANELS)
			context.replyWithLine("Status", renderStatusLine(view, readerRole));
		else context.reply(renderStatusPanel(view, readerRole));
	}
}

// src/engine/creatures/eviction.ts
function evictCreature(id) {
	deleteCreatureRecord(id);
	deleteWriteRecords(id);
	evictSheetOrBar(id);
}
function evictDeletedCreatures() {
	const recordIds = getAllCreatureRecords().map((record2) => record2.id);
	for (const id of new Set([...recordIds, ...getWrittenObjectIds()])) {
		if (!getToken(id) && !getCharacter(id)) evictCreature(id);
	}
}
function evictInactiveTokens() {
	const candidates = findManagedHandles(
		(creature, history) => isHero(creature) && !creature.role && !history.length && !hasCondition(creature, "dead")
	);
	for (const { id, character, usesSheetHp, tokens } of candidates) {
		if (usesSheetHp || !character || filterOnPlayersPage(tokens).length) continue;
		const [primaryHandle] = getCharacterHandles(character);
		if (!filterOnPlayersPage(primaryHandle.tokens).length) continue;
		tokens.forEach(clearTokenDisplay);
		evictCreature(id);
	}
}

// src/state/backup/restore.ts
function resolveCreatureId(backupId, name) {
	if (getToken(backupId) ?? getCharacter(backupId)) return backupId;
	if (!name) return void 0;
	const matches = getAllCharacters().filter(
		(character) => getTextProperty(character, "name") === name
	);
	return matches.length === 1 ? matches[0].id : void 0;
}
function matchBackupCreatures(backup) {
	const matches = [];
	const missingNames = [];
	for (const [backupId, packed] of Object.entries(backup.creatures)) {
		const name = backup.characterNames[backupId];
		const id = resolveCreatureId(backupId, name);
		if (id) matches.push([id, backupId, unpackCreature(packed)]);
		else if (name) missingNames.push(name);
	}
	return { matches, missingNames };
}
function replaceCreatures(matches) {
	const replacedIds = [];
	for (const [id, , creature] of matches) {
		const currentFields = getPersistentFields(getCreatureRecord(id).creature);
		if (isJsonEqual(getPersistentFields(creature), currentFields)) continue;
		saveCreatureRecord(id, { creature, history: [] });
		replacedIds.push(id);
	}
	return replacedIds;
}
function loadNewerBackup(backup) {
	const matches = matchBackupCreatures(backup).matches;
	const matchedIds = new Set(matches.map(([id]) => id));
	replaceSettings(backup.settings);
	advanceIdCounterTo(backup.latestId + IDS_PER_SESSION);
	if (backup.metadata) updateGameMetadata(backup.metadata);
	for (const [id] of getAllPersistentFields()) if (!matchedIds.has(id)) deleteCreatureRecord(id);
	getWrittenObjectIds().forEach(deleteWriteRecords);
	for (const [id, display] of Object.entries(backup.tokenDisplays)) setTokenDisplay(id, display);
	for (const [sheetId, sheetRecord] of Object.entries(backup.sheets)) {
		const match = matches.find(([, backupId]) => backupId === sheetId);
		updateSheetWriteRecord(match?.[0] ?? sheetId, sheetRecord);
	}
	return replaceCreatures(matches);
}
function mergeCreature(saved, baseline, current) {
	const savesLost = Math.max(saved.savesLost, current.savesLost);
	return packCreature({ ...saved, ...getChangedFields(current, baseline), savesLost });
}
var getBackedUpFields = ({ creatures }, id) => getPersistentFields(unpackCreature(creatures[id]));
function mergeLateBackup(backup, initial, baseline) {
	const merged = cloneJson(backup);
	const current = createBackup();
	if (isJsonEqual(backup.settings, initial.settings)) merged.settings = current.settings;
	for (const [id, creature] of Object.entries(current.creatures)) {
		const isBackupRedundant = isJsonEqual(
			getBackedUpFields(backup, id),
			getBackedUpFields(initial, id)
		);
		merged.creatures[id] = isBackupRedundant ? creature : mergeCreature(
			unpackCreature(backup.creatures[id]),
			unpackCreature(baseline.creatures[id]),
			unpackCreature(creature)
		);
	}
	for (const [id, display] of Object.entries(current.tokenDisplays)) {
		const markers = new Set([...display.markers, ...backup.tokenDisplays[id]?.markers ?? []]);
		merged.tokenDisplays[id] = { ...display, markers: [...markers] };
	}
	for (const id of Object.keys({ ...current.sheets, ...backup.sheets })) {
		const overrides = { ...current.sheets[id]?.overrides, ...backup.sheets[id]?.overrides };
		merged.sheets[id] = { ...current.sheets[id], overrides };
	}
	return merged;
}
function restoreBackup(backup) {
	const matches = matchBackupCreatures(backup).matches;
	replaceSettings(backup.settings);
	advanceIdCounterTo(backup.latestId);
	for (const [id, backupId, creature] of matches) {
		updateSheetWriteRecord(id, {
			overrides: { ...backup.sheets[backupId]?.overrides, ...getSheetWriteRecord(id).overrides }
		});
		const token = getToken(id);
		const characterId = token && isHero(creature) ? getTokenCharacterId(token) : "";
		if (characterId && hasCreatureRecord(characterId) && !(characterId in backup.creatures))
			saveCreatureRecord(characterId, { creature: DEFAULT_CREATURE, history: [] });
	}
	return replaceCreatures(matches);
}

// src/cards/help.ts
var renderHelpRows = (entries) => entries.map(
	({ usage, requiredRole, description }) => renderListItem([
		renderBold(usage.replace(/\|/g, " | ")),
		renderSmallText(requiredRole === "GM" ? `GM. ${description}` : description)
	])
);
function renderBasicHelpPanel(groups) {
	const entries = groups.flatMap((group) => group.entries).map((entry) => ({
		...entry,
		usage: entry.name,
		description: entry.description.split(". ")[0]
	}));
	return renderPanel("Help", [
		renderHelpRows(entries),
		renderButtonRow(renderButton("All commands", "!hk help all"))
	]);
}
function renderHelpPanels(groups) {
	const footnote = renderSmallText(
		"A command acts on the selected tokens, or else on your one character that it fits. The handout Help: HardKnocks explains the rules in force."
	);
	return [
		...groups.map((group) => renderPanel(group.title, renderHelpRows(group.entries))),
		renderPanel("More", footnote)
	];
}
function getActiveMarkerNames(settings) {
	const rule = getActiveDeathRule(settings);
	const activeNames = [
		"dead",
		...rule.markerNames,
		...rule.saves ? ["unconscious", "stable", "prone"] : [],
		...settings["shield-block"] === "on" ? ["shield-broken", "shield-destroyed"] : []
	];
	return MARKER_NAMES.filter(
		(name) => activeNames.includes(name) && settings[`marker-${name}`] !== "none"
	);
}
var GM_APPROVAL_EXPLANATION = "Fix and the block are yours until your next turn ends or you roll another death save. After that, your click asks the GM. So does a Fix that would bring you back from the dead, or undo a lasting loss.";
var SECRET_SAVES_EXPLANATION = `Results and counts are between you and the GM. ${PUBLIC_SHEET_ROLL_WARNING}`;
var BLIND_SAVES_EXPLANATION = "Death saves are blind: only the GM sees their results. A roll on your sheet shows its number, and counts all the same.";
function explainRolls(settings) {
	const rollMethod = settings.rolls === "auto" ? "The script rolls your saves and checks for you." : "Roll with the button that you are whispered, or on your sheet.";
	if (settings["secret-saves"] === "off") return [rollMethod];
	const isBlind2 = settings["secret-saves"] === "blind" && getActiveDeathRule(settings).saves?.rollType === "death-save";
	return [rollMethod, isBlind2 ? BLIND_SAVES_EXPLANATION : SECRET_SAVES_EXPLANATION];
}
function renderSection(heading, paragraphs) {
	return html`<h2>${heading}</h2>${paragraphs.map((paragraph) => html`<p>${paragraph}</p>`)}`;
}
function renderTable(rows) {
	const renderRow = (cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
	return html`<table>${rows.map(renderRow)}</table>`;
}
function renderHelpHandout(settings, groups) {
	const { title, paragraphs } = explainDeathRule(settings);
	const { wood, metal } = SHIELD_PRESETS;
	return html`${[
		html`<p>Type damage into the bar and click the buttons that come to you in chat. Type <b>!hk</b> for a menu. HardKnocks rewrites this handout when a setting changes.</p>`,
		renderSection(title, [
			...paragraphs,
			...getActiveDeathRule(settings).saves ? explainRolls(settings) : []
		]),
		renderSection("Putting things right", [
			"Fix, on a card or in the menu, shows your latest hit or roll, and what each button would make of it.",
			...getActiveDeathRule(settings).saves ? [GM_APPROVAL_EXPLANATION] : []
		]),
		settings["shield-block"] === "on" && renderSection("Shield block", [
			`When an attack by someone you can see hits you, use your reaction to block, even after the damage has been typed. The shield's Damage Reduction (DR) comes off first, and you and the shield share the rest; the ${settings["odd-point"]} takes an odd point.`,
			settings["block-offers"] === "off" ? "To block, click Shield block in the menu, or type !shieldblock." : "After a hit you are whispered a Shield block button.",
			`Wood has DR ${wood.dr} and ${wood.hp} HP, metal DR ${metal.dr} and ${metal.hp} HP. Each plus of a magic shield adds ${SHIELD_BONUS_PER_PLUS.dr} DR and ${SHIELD_BONUS_PER_PLUS.hp} HP. At 0 HP a shield is destroyed.`,
			`With the right tool proficiency, a rest mends twice your proficiency bonus. For a smith or Mending, click Status, then Shield, then Repair.`
		]),
		settings.initiative === "on" && renderSection("Initiative", [
			"Initiative is a Wisdom (Perception) check. The GM may allow another skill, such as Stealth for an ambush."
		]),
		renderSection("Markers", []),
		renderTable(
			getActiveMarkerNames(settings).map((name) => [
				settings[`marker-${name}`],
				MARKER_DESCRIPTIONS[name]
			])
		),
		renderSection("Commands", []),
		groups.map((group) => [
			html`<h3>${group.title}</h3>`,
			renderTable(
				group.entries.map(({ usage, requiredRole, description }) => [
					usage,
					requiredRole,
					description
				])
			)
		]),
		html`<p>The rules come from "Pathfinder Mechanics for D&amp;D 5e" by VaranSL and from "Death Saves &amp; Last Stands" v1.3. Where they are silent, the rulings are HardKnocks' own.</p>`
	]}`;
}

// src/commands/core/command-definition.ts
var formatUsage = ({ name, usage }) => usage ? `${name} ${usage}` : name;

// src/commands/admin/help.ts
var HELP_HANDOUT_NAME = "Help: HardKnocks";
function buildHelpGroups(groups, shouldInclude) {
	return groups.map((group) => ({
		title: group.title,
		entries: group.commands.filter((command) => shouldInclude(command, group)).map((command) => ({
			name: command.name,
			usage: formatUsage(command),
			requiredRole: command.requiredRole,
			description: command.description
		}))
	})).filter(({ entries }) => entries.length);
}
function isSupportedByDeathRule({ requiredFeature }) {
	if (!requiredFeature) return true;
	const { saves } = getActiveDeathRule(getSettings());
	return !!saves && (requiredFeature === "saves" || saves[requiredFeature]);
}
function isListedInHelp(command, { rule }) {
	const isRuleEnabled = !rule || getSettings()[rule] !== "off";
	return !command.isButtonOnly && isSupportedByDeathRule(command) && isRuleEnabled;
}
function filterGroupsByTopic(groups, topic) {
	const hasTopic = (text) => text.split(" ").map(normalizeName).includes(topic);
	return groups.filter(
		({ title, entries }) => hasTopic(title) || entries.some(({ name }) => hasTopic(name))
	);
}
function runHelpCommand(context, groups) {
	const isListedForSender = (command, group) => isListedInHelp(command, group) && (context.isFromGm || command.requiredRole !== "GM");
	const topicText = context.words.find((word) => normalizeName(word) !== "hk");
	if (!topicText && !context.isFromGm) {
		const isBasic = (command, group) => !!command.isBasic && isListedForSender(command, group);
		return context.reply(renderBasicHelpPanel(buildHelpGroups(groups, isBasic)));
	}
	const allGroups = buildHelpGroups(groups, isListedForSender);
	const topic = normalizeCommandWord(topicText ?? "all");
	const shownGroups = topic === "all" ? allGroups : filterGroupsByTopic(allGroups, topic);
	if (!shownGroups.length)
		throw new UserInputError(`None of your commands is called "${topicText}". Try !hk help all.`);
	for (const panel of renderHelpPanels(shownGroups)) context.reply(panel);
}
function updateHelpHandout(groups) {
	const handout = findHandoutsByName(HELP_HANDOUT_NAME)[0] ?? createHandout(HELP_HANDOUT_NAME, { isPublic: true });
	setProperties(handout, {
		notes: renderHelpHandout(getSettings(), buildHelpGroups(groups, isListedInHelp)).markup
	});
}

// src/commands/admin/token-actions.ts
var TOKEN_ACTIONS = [
	{ name: "Death-Save", action: "!deathsave", rule: "death-rule" },
	{ name: "Shield-Block", action: "!shieldblock", rule: "shield-block" },
	{ name: "Initiative", action: "!hk init", rule: "initiative" },
	{ name: "Fix", action: "!hk fix" },
	{ name: "Menu", action: "!hk" }
];
var getFallbackName = (name) => `${name}-HK`;
function findOwnMacro(macros, { name, action }) {
	const names = [name, getFallbackName(name)];
	return macros.filter((macro) => macro.get("action") === action).find((macro) => names.includes(getTextProperty(macro, "name")));
}
function syncTokenActions(ownerId) {
	const macros = getAllMacros();
	return TOKEN_ACTIONS.flatMap((tokenAction) => {
		const { name, action, rule } = tokenAction;
		const isEnabled = !rule || getSettings()[rule] !== "off";
		const ownMacro = findOwnMacro(macros, tokenAction);
		if (ownMacro && ownMacro.get("istokenaction") !== isEnabled)
			setProperties(ownMacro, { istokenaction: isEnabled });
		if (!isEnabled) return [];
		if (macros.some((macro) => macro.get("action") === action && macro.get("istokenaction")))
			return `${name} is there already.`;
		const isNameInUse = macros.some((macro) => macro.get("name") === name);
		const macroName = isNameInUse ? getFallbackName(name) : name;
		createTokenAction(ownerId, macroName, action);
		return `Added ${macroName}, for every player.`;
	});
}
function syncTokenActionsWithSettings() {
	const macros = getAllMacros();
	const [ownMacro] = TOKEN_ACTIONS.flatMap(
		(tokenAction) => findOwnMacro(macros, tokenAction) ?? []
	);
	if (ownMacro) syncTokenActions(getTextProperty(ownMacro, "_playerid"));
}
function runAddTokenActionsCommand(context) {
	const { playerId } = context;
	if (!getPlayer(playerId))
		throw new UserInputError("Token actions belong to a GM, so a GM must type this.");
	for (const line of syncTokenActions(playerId)) context.replyWithLine("Token actions", line);
}

// src/commands/admin/settings.ts
function parseSettingKey(text) {
	const keys = Object.keys(getSettings());
	const key = keys.find((candidate) => normalizeName(candidate) === normalizeName(text));
	if (key) return key;
	throw new UserInputError(
		`There is no setting "${text}". There are: ${SETTING_KEYS.join(", ")}, and marker-NAME.`
	);
}
function parseMarkerTag(text) {
	if (normalizeName(text) === "none") return "none";
	const markers = getCampaignMarkers().filter(({ tag }) => is(MarkerTag, tag));
	const tagMatch = markers.find(({ tag }) => tag.toLowerCase() === text.toLowerCase());
	const nameMatches = markers.filter(({ name }) => normalizeName(name) === normalizeName(text));
	const tags = tagMatch ? [tagMatch.tag] : [...new Set(nameMatches.map(({ tag }) => tag))];
	if (tags.length === 1) return tags[0];
	throw new UserInputError(
		tags.length ? `Several markers are called "${text}". Give one of their tags: ${tags.join(", ")}.` : `This game has no marker "${text}". Give a marker's name or tag, or none.`
	);
}
var VALUE_ALIASES = { yes: "on", true: "on", no: "off", false: "off" };
function parseSettingValue(key, text) {
	if (key.startsWith("marker-")) return parseMarkerTag(text);
	const values = SETTINGS[key].values;
	const word = /^[-.\d]+$/.test(text) ? text : normalizeName(text);
	const value = values.find(
		(candidate) => [word, VALUE_ALIASES[word]].includes(normalizeName(candidate))
	);
	if (value) return value;
	const expectedText = formatSettingRange(key) ?? [...values].sort().join(", ");
	throw new UserInputError(`${key} cannot be "${text}". It can be: ${expectedText}.`);
}
var getManagedAndPlayerHandles = () => [
	...findManagedHandles(),
	...getPlayerHandles()
];
function requireNoHeroDown(job) {
	const downHeroes = job.loadCreatures(getManagedAndPlayerHandles()).filter(({ creature }) => isHero(creature) && !hasCondition(creature, "up", "dead"));
	if (!downHeroes.length) return;
	const names = downHeroes.map(({ name, creature }) => `${name} (${creature.condition.kind})`);
	throw new UserInputError(
		`The death rule can change only while every hero is up or dead. It waits for ${names.join(", ")}. Tokens on other pages count too.`
	);
}
function changeSetting(job, key, text) {
	const value = parseSettingValue(key, text);
	if (value === getSettings()[key]) return;
	const newSettings = { ...getSettings(), [key]: value };
	if (newSettings["hp-bar"] === newSettings["shield-bar"]) {
		throw new UserInputError(
			`Bar ${value} cannot hold both HP and the shield. Change the other setting first.`
		);
	}
	if (key === "death-rule" && getAllCreatureRecords().length) requireNoHeroDown(job);
	job.commit();
	if (key === "hp-bar") evictAllBars();
	replaceSettings(newSettings);
}
function applySettings(job, commandGroups) {
	job.loadCreatures(getManagedAndPlayerHandles());
	updateHelpHandout(commandGroups);
	syncTokenActionsWithSettings();
}

// src/commands/admin/backup.ts
var BACKUP_READ_TIMEOUT_MS = 6e4;
var PROBE_READ_TIMEOUT_MS = 2e3;
var MAX_LISTED_BACKUPS = 12;
var MAX_LISTED_CREATURES = 12;
var MAX_HANDOUT_NAME_LENGTH = 80;
var MAX_MISSING_NAMES_LENGTH = 600;
function runBackupCommand(context) {
	const countText = pluralize(writeManualBackup(), "creature");
	context.replyWithLine(
		"Backup",
		`The settings and ${countText} are in the handout "${MANUAL_BACKUP_NAME}". !hk restore goes back to them.`
	);
}
var formatBackupDate = ({ savedAt }) => savedAt ? `saved ${new Date(savedAt).toISOString().slice(0, 16).replace("T", " ")} UTC` : "undated";
function describeRestoredBackup(name, backup) {
	const { matches, missingNames } = matchBackupCreatures(backup);
	const summary = `Restored the settings and ${pluralize(matches.length, "creature")} from "${name}", ${formatBackupDate(backup)}.`;
	if (!missingNames.length) return summary;
	const namesText = missingNames.join(", ").slice(0, MAX_MISSING_NAMES_LENGTH);
	return `${summary} Not found in this game: ${namesText}. The handout still holds them. Once each name is that of one character, type !hk restore.`;
}
function promptToConfirmRestore(context, { id, name, backup }, refundedIds) {
	const names = refundedIds.slice(0, MAX_LISTED_CREATURES).flatMap((creatureId) => getHandlesById(creatureId).slice(0, 1).map(getDisplayName));
	context.replyWithLine("Restore?", [
		`"${name}", ${formatBackupDate(backup)}, is from before a loss, such as a Death Save, a failure or shield damage. It would give it back to: ${[...new Set(names)].join(", ")}. Undo cannot take a restore back.`,
		renderButtonRow(
			renderButton("Restore anyway", `!hk restore ${id} --confirm`, { isPrimary: true })
		)
	]);
}
function applyBackup(job, backup, creatureIds) {
	const previousHpBar = getUnlinkedHpBar();
	const wasNegativeHpTracked = !!getActiveDeathRule(getSettings()).saves?.causesBleeding;
	const previousHpById = new Map(creatureIds.map((id) => [id, getCreatureRecord(id).creature.hp]));
	const replacedIds = restoreBackup(backup);
	if (getUnlinkedHpBar() !== previousHpBar) evictAllBars();
	for (const handle of replacedIds.flatMap(getHandlesById)) {
		const recordedHp = wasNegativeHpTracked ? previousHpById.get(handle.id) : getCreatureRecord(handle.id).creature.hp;
		const isAtZero = handle.hitPoints.read().hp === 0;
		handle.hitPoints.resetBaseline();
		if (isAtZero)
			job.loadCreature(handle)?.applyAction({ type: "sync-values", hp: Math.min(0, recordedHp ?? 0) });
	}
	evictDeletedCreatures();
}
function restoreOrPrompt(context, candidate, commandGroups) {
	const { name, backup } = candidate;
	context.job.loadCreatures(getManagedAndPlayerHandles());
	const { matches } = matchBackupCreatures(backup);
	const uncountedIds = matches.filter(
		([id, , creature]) => getHandlesById(id).some((handle) => hasUncountedLoss(handle, creature, backup.settings))
	).map(([id]) => id);
	const refundedIds = matches.filter(
		([id, , creature]) => uncountedIds.includes(id) || hasLossesSince(getCreatureRecord(id).creature, creature)
	).map(([id]) => id);
	if (refundedIds.length && !context.flags.has("confirm"))
		return promptToConfirmRestore(context, candidate, refundedIds);
	const creatureIds = matches.map(([id]) => id);
	context.job.commit();
	uncountedIds.flatMap(getHandlesById).forEach(claimTickedBoxes);
	applyBackup(context.job, backup, creatureIds);
	applySettings(context.job, commandGroups);
	context.replyWithLine("Backup", describeRestoredBackup(name, backup));
}
function findMatchingHandouts(query) {
	if (!query) return findBackupHandouts();
	return getAllHandouts().filter(
		(handout) => handout.id === query || normalizeName(getTextProperty(handout, "name")) === normalizeName(query)
	);
}
async function readCandidate(handout, timeoutMs) {
	const name = getTextProperty(handout, "name").slice(0, MAX_HANDOUT_NAME_LENGTH);
	const backup = await withTimeout(timeoutMs, readBackup(handout));
	return { id: handout.id, name, backup: backup ?? "timeout" };
}
async function readCandidates(matchingHandouts, otherHandouts) {
	const [matching, probed] = await Promise.all([
		Promise.all(matchingHandouts.map((handout) => readCandidate(handout, BACKUP_READ_TIMEOUT_MS))),
		Promise.all(otherHandouts.map((handout) => readCandidate(handout, PROBE_READ_TIMEOUT_MS)))
	]);
	const candidates = [...matching, ...probed.filter(({ backup }) => typeof backup !== "string")];
	const automaticId = matchingHandouts.find(isAutomaticBackup)?.id;
	return candidates.length > 1 ? candidates.filter(({ id }) => id !== automaticId) : candidates;
}
function renderCandidateRow({ id, name, backup }) {
	if (typeof backup === "string")
		return renderListItem([renderBold(name), renderSmallText(BACKUP_READ_FAILURE_TEXTS[backup])]);
	const countText = pluralize(Object.keys(backup.creatures).length, "creature");
	const restoreButton = renderButton("Restore", `!hk restore ${id}`);
	return renderListItem([
		renderBold(name),
		renderSmallText(`${countText}, ${formatBackupDate(backup)}`),
		restoreButton
	]);
}
function renderCandidatesPanel(candidates) {
	const getSortKey = ({ backup }) => typeof backup === "string" ? -1 : backup.savedAt ?? 0;
	const rows = candidates.sort((a, b) => getSortKey(b) - getSortKey(a)).slice(0, MAX_LISTED_BACKUPS).map(renderCandidateRow);
	const overflowHint = candidates.length > MAX_LISTED_BACKUPS && renderLine("For an older one, type !hk restore NAME.");
	return renderPanel("Restore which backup?", [rows, overflowHint]);
}
function runRestoreCommand(context, commandGroups) {
	const query = context.words.join(" ");
	const matchingHandouts = findMatchingHandouts(query);
	const otherHandouts = query ? [] : findGmOnlyHandouts().filter(({ id }) => !matchingHandouts.some((match) => match.id === id));
	context.continueAfter(readCandidates(matchingHandouts, otherHandouts), (candidates) => {
		if (!candidates.length)
			throw new UserInputError(
				`There is no handout "${query || AUTOMATIC_BACKUP_NAME}". Nothing was changed.`
			);
		if (candidates.length > 1) return context.reply(renderCandidatesPanel(candidates));
		const { id, name, backup } = candidates[0];
		if (typeof backup === "string")
			throw new UserInputError(
				`The backup in "${name}" is ${BACKUP_READ_FAILURE_TEXTS[backup]}. Nothing was changed.`
			);
		restoreOrPrompt(context, { id, name, backup }, commandGroups);
	});
}

// src/commands/admin/check-fixes.ts
function linkBars(context, { handle, creature, name }) {
	const { character, sheet, usesSheetHp } = handle;
	if (!character || !sheet.getHpLink || !isPartyHandle(handle))
		throw new TargetError("is no player's character.");
	if (!hasCondition(creature, "up")) throw new TargetError("must be up before the bar is linked.");
	const unlinkedTokens = getUnlinkedTokens(character.id);
	if (!unlinkedTokens.length) throw new TargetError("has no unlinked token.");
	context.job.commit();
	const shouldCopyTokenHp = !usesSheetHp && creature.maxHp > 0;
	const barName = `bar${getSettings()["hp-bar"]}`;
	const hpLink = sheet.getHpLink();
	if (shouldCopyTokenHp) sheet.setMaxHp?.(creature.maxHp);
	if (!usesSheetHp) sheet.hitPoints.resetBaseline();
	for (const token of unlinkedTokens) {
		writeToken(token, { [`${barName}_link`]: hpLink, [`${barName}_max`]: creature.maxHp || "" });
		invalidateBarLinks(token.id);
		deleteCreatureRecord(token.id);
		sheet.hitPoints.addToken(token);
	}
	const linkedCreature = context.job.loadCreature(createSheetHandle(character));
	if (shouldCopyTokenHp) linkedCreature?.applyAction({ type: "sync-values", hp: creature.hp });
	context.replyWithLine("Fixed", `${name} is linked to the sheet.`);
}
function setMaximumHp(context, { handle, name }, maxHp) {
	if (handle.usesSheetHp && !handle.sheet.setMaxHp)
		throw new TargetError("has a sheet that works out its own maximum: set it there.");
	if (handle.usesSheetHp) handle.sheet.setMaxHp?.(maxHp);
	for (const token of handle.tokens) {
		const bar = getHpBar(token, handle.sheet);
		if (bar) writeToken(token, { [`bar${bar}_max`]: maxHp });
	}
	context.job.commit();
	context.job.loadCreature(handle);
	context.replyWithLine("Fixed", `${name} has a maximum of ${maxHp} HP.`);
}
function runFixLinkCommand(context) {
	context.forEachTarget(resolveTargets(context), (loaded) => linkBars(context, loaded));
}
function runFixMaximumCommand(context) {
	const maxHp = parseInteger(context.words[0], "The maximum", 1, INPUT_LIMITS.amount);
	context.forEachTarget(resolveTargets(context), (loaded) => setMaximumHp(context, loaded, maxHp));
}

// src/commands/admin/check-party.ts
var hasGmController = (character) => getControlledByIds(character).some(isGm);
function checkHeroesOutsideParty() {
	return findCharacterHandles(
		(character) => !isPartyCharacter(character) && (hasGmController(character) || hasTokens(character.id))
	).filter(({ sheet }) => !sheet.isUnreadable && !sheet.isMonster()).filter(
		(handle) => hasGmController(handle.character) || isHeroHandle(handle) && isCreatureInView(handle)
	).map((handle) => ({
		problem: `${getDisplayName(handle)} is not in the party, and so is left out of its rests. If that is wrong, tick Party Member in the character's settings.`
	}));
}
function checkSharedMonsterHp(tokens) {
	const seenKeys = new Set();
	const duplicatesByCharacterId = new Map();
	for (const token of tokens.filter((candidate) => findLinkedBar(candidate, "hp"))) {
		const characterId = getTokenCharacterId(token);
		const key = `${characterId} ${getTextProperty(token, "_pageid")}`;
		if (seenKeys.has(key)) duplicatesByCharacterId.set(characterId, token);
		seenKeys.add(key);
	}
	return [...duplicatesByCharacterId.values()].map(getTokenHandle).filter((handle) => !isHeroHandle(handle)).map((handle) => ({
		problem: `Several tokens of ${getDisplayName(handle)} are linked to one sheet's HP, so a hit on one is a hit on all. In each token's settings, set that bar's attribute to None.`
	}));
}

// src/commands/admin/check-scripts.ts
var MAX_CONDITION_NAME_LENGTH = 40;
function checkZeroHpConflicts({ name, conflicts = [] }) {
	return conflicts.filter(({ isActive }) => isActive?.() ?? true).map(({ problem, remedy, buttons = {} }) => ({
		problem: `${name} ${problem} ${remedy.replace(/`/g, "")}`,
		fix: Object.entries(buttons).map(([label, command]) => renderButton(label, command))
	}));
}
function checkSharedMarkers(scripts) {
	const foreignMarkers = scripts.flatMap(
		({ name, getMarkers }) => Object.entries(getMarkers?.() ?? {}).map(([condition, tag]) => ({
			script: name,
			condition: condition.slice(0, MAX_CONDITION_NAME_LENGTH),
			tag: toText(tag)
		}))
	);
	const usedTags = [...Object.values(getSettings()), ...foreignMarkers.map(({ tag }) => tag)];
	const unusedMarkers = getCampaignMarkers().filter(
		({ tag }) => !usedTags.includes(tag) && !tag.includes(":")
	);
	return MARKER_NAMES.flatMap((name) => {
		const key = `marker-${name}`;
		const conflict = foreignMarkers.find(
			({ tag, condition }) => tag === getSettings()[key] && normalizeName(condition) !== name
		);
		if (!conflict) return [];
		const replacementTag = unusedMarkers.shift()?.tag ?? "none";
		return {
			problem: `${conflict.script} uses the marker "${conflict.tag}" for ${conflict.condition}, and it is also ${key}.`,
			fix: renderButton(`Use ${replacementTag}`, `!hk config ${key} ${replacementTag}`)
		};
	});
}
function checkOtherScripts() {
	const scripts = CONFLICTING_SCRIPTS.filter(({ isInstalled }) => isInstalled());
	const hasSaves2 = !!getActiveDeathRule(getSettings()).saves;
	return [
		...hasSaves2 ? scripts.flatMap(checkZeroHpConflicts) : [],
		...checkSharedMarkers(scripts)
	];
}

// src/commands/admin/check.ts
var MAX_TOKEN_NAME_LENGTH = 80;
var NO_PARTY_TEXT = "No player controls a hero, so there is no party to rest, and every card goes to the GM alone. In each hero's settings, add its player under Can Be Edited & Controlled By, or tick Party Member.";
function checkUnlinkedBars(handle) {
	const tokenCount = getUnlinkedTokens(handle.character.id).length;
	if (!tokenCount) return [];
	const problem = `${getDisplayName(handle)} has ${pluralize(tokenCount, "token")} with no bar linked to hp, so HP does not follow the sheet.`;
	return [
		{
			problem,
			fix: renderButton(`Link bar ${getSettings()["hp-bar"]}`, `!hk fix link --ids ${handle.id}`)
		}
	];
}
function checkMaximumHp({ handle, creature, name }) {
	if (handle.hitPoints.read().maxHp !== 0 || creature.maxHp !== 0) return [];
	const problem = `${name} has no maximum HP, so no blow is massive and no rest heals.`;
	const command = html`!hk fix max ${renderRollQuery("Maximum HP")} --ids ${handle.id}`;
	return [{ problem, fix: !!handle.sheet.setMaxHp && renderButton("Set it", command) }];
}
var getTokenName = (token) => getTextProperty(token, "name").slice(0, MAX_TOKEN_NAME_LENGTH) || getDisplayName(getTokenHandle(token));
function checkForeignLinks(tokens) {
	const bar = getUnlinkedHpBar();
	return tokens.filter((token) => getBarLink(token, bar) === "foreign").map((token) => ({
		problem: `The token ${getTokenName(token)} has bar ${bar} linked to another character's sheet, so typing there changes that character. Link it again in the token's settings.`
	}));
}
var hasUnlinkedHp = (token, bar) => getBarLink(token, bar) === "none" && !!readBar(token, bar, "max");
function checkHpBarSetting(tokens) {
	const hpBar = getUnlinkedHpBar();
	const unlinkedTokens = tokens.filter((token) => !findLinkedBar(token, "hp"));
	const tokensWithoutHp = unlinkedTokens.filter((token) => !hasUnlinkedHp(token, hpBar));
	const likelyCreatures = tokensWithoutHp.filter(
		(token) => getTokenCharacterId(token) || getTextProperty(token, "name")
	);
	const countsByBar = BAR_NUMBERS.map(
		(bar) => likelyCreatures.filter((token) => hasUnlinkedHp(token, bar)).length
	);
	const otherBarCount = Math.max(...countsByBar);
	if (!otherBarCount) return [];
	const otherBar = countsByBar.indexOf(otherBarCount) + 1;
	const hpBarCount = unlinkedTokens.length - tokensWithoutHp.length;
	const problem = `${pluralize(otherBarCount, "token")} seem${otherBarCount === 1 ? "s" : ""} to have HP in bar ${otherBar}, but hp-bar is ${hpBar}.`;
	if (hpBarCount > otherBarCount)
		return [{ problem: `${problem} Most use bar ${hpBar}, so move that HP there.` }];
	return [{ problem, fix: renderButton(`Use bar ${otherBar}`, `!hk config hp-bar ${otherBar}`) }];
}
function checkMissingMarkers() {
	const tags = ["none", ...getCampaignMarkers().map(({ tag }) => tag)];
	return MARKER_NAMES.map((name) => `marker-${name}`).filter((key) => !tags.includes(getSettings()[key])).map((key) => ({
		problem: `This game has no marker "${getSettings()[key]}", so ${key} does not show.`,
		fix: renderButton("Choose another", html`!hk config ${key} ${MARKER_QUERY}`)
	}));
}
function checkGameSetup(job) {
	const isWrongSandbox = isOldSandbox() && getAllCharacters().some((character) => getSheet(character).isUnreadable);
	if (isWrongSandbox) updateGameMetadata({ hasWarnedOfSandbox: true });
	const heroes = job.loadCreatures(getPlayerHandles()).filter(({ creature }) => isHero(creature));
	const tokens = getAllTokens();
	return [
		...isWrongSandbox ? [{ problem: SANDBOX_WARNING }] : [],
		...heroes.length ? [] : [{ problem: NO_PARTY_TEXT }],
		...checkOtherScripts(),
		...readTurnOrder() ? [] : [{ problem: BROKEN_TRACKER_TEXT }],
		...checkHpBarSetting(tokens),
		...heroes.flatMap((hero) => [...checkUnlinkedBars(hero.handle), ...checkMaximumHp(hero)]),
		...checkHeroesOutsideParty(),
		...checkSharedMonsterHp(tokens),
		...checkForeignLinks(tokens),
		...checkMissingMarkers()
	];
}

// src/commands/admin/setup.ts
function explainBoxes(job) {
	const party = job.loadCreatures(getPlayerHandles()).filter(isPublicCreature);
	const listedHeroes = party.filter(({ handle }) => isCreatureInView(handle));
	if (party.length)
		job.outbox.addPanel(
			[PUBLIC_AUDIENCE],
			renderBoxesExplanation(listedHeroes.map(createCreatureView), getSettings())
		);
}
function runConfigCommand(context, commandGroups) {
	const [keyText, ...valueWords] = context.words;
	if (!keyText) return context.reply(renderSettingsMenu(getSettings()));
	if (normalizeName(keyText) === "markers") return context.reply(renderMarkersMenu(getSettings()));
	if (normalizeName(keyText) === "others")
		return context.reply(renderOtherSettingsMenu(getSettings()));
	const key = parseSettingKey(keyText);
	const hasValue = valueWords.length > 0;
	if (hasValue) {
		const previousRule = getActiveDeathRule(getSettings());
		changeSetting(context.job, key, valueWords.join(" "));
		applySettings(context.job, commandGroups);
		const currentRule = getActiveDeathRule(getSettings());
		if (currentRule !== previousRule && currentRule.saves?.boxesArePool) explainBoxes(context.job);
	}
	const valueLine = renderLine(`${key} is ${hasValue ? "now " : ""}${getSettings()[key]}.`);
	context.reply(renderPanel("Settings", [valueLine, renderSettingRow(key, getSettings())]));
}
var runCheckCommand = (context) => context.reply(renderCheckPanel(checkGameSetup(context.job)));
function runTraceCommand(context) {
	const isEnabled = parseChoice(context.words[0], "Trace", ["on", "off"]) === "on";
	setTracing(isEnabled);
	const enabledText = "Each event and write now goes to the Mod output console, until !hk trace off or a restart. People's talk is left out. Names, rolls and the script's own whispers are not.";
	context.replyWithLine("Trace", isEnabled ? enabledText : "The trace is off.");
}

// src/commands/admin/admin-commands.ts
var createAdminCommands = (getCommandGroups) => [
	{
		name: "!hk",
		isBasic: true,
		buttonExpiry: "never",
		requiredRole: "anyone",
		description: "Shows the menu, as does !hk menu",
		run: (context) => context.reply(renderMainMenu(getSettings(), { isGm: context.isFromGm }))
	},
	{
		name: "!hk status",
		isBasic: true,
		buttonExpiry: "never",
		requiredRole: "anyone",
		description: "Shows the selected creature's status, or else the party's",
		run: (context) => showStatus(context)
	},
	{
		name: "!hk help",
		buttonExpiry: "never",
		usage: "[all|COMMAND]",
		maxArgumentCount: 3,
		requiredRole: "anyone",
		description: "Lists the commands. With a word such as fix, lists that command and those like it",
		run: (context) => runHelpCommand(context, getCommandGroups())
	},
	{
		name: "!hk config",
		buttonExpiry: "never",
		usage: "[KEY VALUE]",
		maxArgumentCount: 9,
		requiredRole: "GM",
		description: "Shows or changes the settings, as does !hk settings",
		run: (context) => runConfigCommand(context, getCommandGroups())
	},
	{
		name: "!hk check",
		requiredRole: "GM",
		description: "Names what would go wrong in this game",
		run: runCheckCommand
	},
	{
		name: "!hk actions",
		buttonExpiry: "never",
		requiredRole: "GM",
		description: "Adds token actions: Menu, Fix, and one for each rule that is on",
		run: runAddTokenActionsCommand
	},
	{
		name: "!hk backup",
		requiredRole: "GM",
		description: "Saves the settings and creatures as they are now, to go back to",
		run: runBackupCommand
	},
	{
		name: "!hk restore",
		buttonExpiry: "allCreatures",
		usage: "[NAME]",
		maxArgumentCount: 20,
		flags: ["confirm"],
		requiredRole: "GM",
		description: "Goes back to a backup. Asks first if that would give a hero back something lost",
		run: (context) => runRestoreCommand(context, getCommandGroups())
	},
	{
		name: "!hk trace",
		usage: "on|off",
		maxArgumentCount: 1,
		requiredRole: "GM",
		description: "Logs each event and write to the Mod console, for a report, until the next restart",
		run: runTraceCommand
	},
	{
		name: "!hk fix link",
		buttonExpiry: "never",
		requiredRole: "GM",
		isButtonOnly: true,
		description: "Links a hero's tokens to the sheet",
		run: runFixLinkCommand
	},
	{
		name: "!hk fix max",
		buttonExpiry: "maxHp",
		usage: "N",
		maxArgumentCount: 1,
		requiredRole: "GM",
		isButtonOnly: true,
		description: "Sets the maximum HP",
		run: runFixMaximumCommand
	}
];

// src/cards/fix.ts
function formatAmendmentPreview(view, { creature, needsRoll }) {
	if (needsRoll) return "Depends on a die that has yet to be rolled";
	const current = getCreatureStatus(view.creature, view.settings);
	const amended = getCreatureStatus(creature, view.settings);
	const isDying = hasCondition(creature, "dying");
	return [
		formatCondition({ ...view, creature }),
		formatHp({ ...view, creature }),
		isDying && amended.successes !== current.successes && pluralize(amended.successes, "success"),
		isDying && amended.failures !== current.failures && pluralize(amended.failures, "failure"),
		amended.carried !== current.carried && `carries ${amended.carried}`,
		amended.saves !== current.saves && pluralize(amended.saves, "Death Save"),
		amended.shield?.hp !== current.shield?.hp && amended.shield && `shield ${amended.shield.hp}/${amended.shield.maxHp}`
	].filter(Boolean).join(", ");
}
var formatHealingNote = (amount) => amount ? `Healed by ${amount} since then, which still counts.` : "";
function renderEntryHeading(entry, { creature }) {
	const { action } = entry;
	const roll = getLastRoll(entry);
	const rollTitle = ROLL_TYPE_LABELS[getRollType(creature)].title;
	const rollLine = roll && renderLine([
		renderBold(`${action.type === "medicine" ? "Medicine" : rollTitle}: `),
		renderRollBreakdown(roll)
	]);
	if (!isHitEntry(entry))
		return rollLine ?? renderLine([renderBold(`${rollTitle}: `), "never rolled."]);
	const { amount, isLowerBound, isHalved, block, critical } = entry.action;
	const qualifiers = [
		critical && ", critical",
		block && ", blocked",
		(isHalved || block?.resist) && ", halved"
	];
	const hitText = `Hit for ${isLowerBound ? "at least " : ""}${amount}`;
	return [
		renderLine([renderBold(hitText), ` at ${unpackCreature(entry.before).hp} HP`, qualifiers, "."]),
		rollLine
	];
}
function renderNextPageButton(view, { entry, next }) {
	if (!next) return false;
	const command = `!hk fix --hit ${next.entry.id} --skip ${next.skip} ${formatTargetFlag(view)}`;
	if (next.entry === entry) return renderButton("More", command);
	const nextEntryText = isHitEntry(next.entry) ? `the hit for ${next.entry.action.amount}` : "the roll before this";
	return [
		renderButton("Earlier", command),
		renderSmallText(`Shows the buttons for ${nextEntryText}.`)
	];
}
function describeOptionResult(view, { id, preview, suggestedAnswer }) {
	if (preview) return formatAmendmentPreview(view, preview);
	if (id === "correct")
		return `Takes back the fall, and leaves ${suggestedAnswer} HP or any number that you give`;
	return AMENDMENT_TEXTS[id].query ?? AMENDMENT_TEXTS[id].rollNote ?? "Depends on the whole damage, which it asks for";
}
var renderFixFrame = ({ name }, ...body) => renderPanel(name, body, "plain", "Fix");
function renderFixPanel(unredactedView, page, reader, { isOwn }) {
	const { view } = redactViewForReader(unredactedView, reader);
	if (!page)
		return renderFixFrame(view, renderLine("There is no recent hit or roll for you to put right."));
	const renderOption = (option) => {
		const needsGm = option.needsGm || AMENDMENTS[option.id].requiredRole === "GM" || !isOwn;
		const approvalNote = needsGm ? " Asks the GM." : option.mayNeedGm && " Asks the GM if that changes the outcome.";
		return renderListItem([
			renderAmendmentButton(view, option),
			renderSmallText([describeOptionResult(view, option), ".", reader !== "GM" && approvalNote])
		]);
	};
	const { entry, options, healingSince } = page;
	const body = [
		renderEntryHeading(entry, view),
		healingSince > 0 && renderSmallText(formatHealingNote(healingSince)),
		options.map(renderOption),
		renderButtonRow(renderNextPageButton(view, page))
	];
	return renderFixFrame(view, body);
}
function renderBlindFixPanel(view) {
	const buttons = ["bonus", "reroll", "stay-up", "half", "wrong-number"].map(
		(id) => renderAmendmentButton(view, { id })
	);
	const text = "The death saves are blind, so Fix cannot show what it would do. Each button asks the GM.";
	return renderFixFrame(view, renderLine(text), renderButtonRow(buttons));
}

// src/commands/gameplay/roll-options.ts
var D20_FLAGS = ["adv", "dis", "bonus", "roll"];
var MAX_BONUS_LABEL_LENGTH = 40;
var BONUS_PATTERN = /^[+-]?(\d?d\d{1,3}|\d{1,6})([+-]{1,2}(\d?d\d{1,3}|\d{1,6})){0,5}$/i;
var getInlineExpression = ({ expression, results }) => expression ?? results.total;
var getMaximizedInlineTotal = ({ results }) => getMaximizedTotal(results) ?? results.total;
function parseBonus({ message }, argumentLabel, selectText) {
	const getBonusText = (replaceInlineRoll) => selectText(parseCommand(message, replaceInlineRoll)).replace(/\s/g, "").replace(/[\u2212\u2013]/g, "-");
	const text = getBonusText();
	const formula = parseFormula(text);
	if (!formula || !BONUS_PATTERN.test(text) || Math.abs(rollFormula(rollHighestFace, formula)) > INPUT_LIMITS.bonus) {
		const cause = text ? `"${text}" will not do` : "It is missing";
		throw new UserInputError(
			`${argumentLabel} must be a whole number from -${INPUT_LIMITS.bonus} to ${INPUT_LIMITS.bonus}, or dice such as 1d4. ${cause}.`
		);
	}
	const expression = getBonusText(getInlineExpression).replace(/^\+/, "");
	const label = /^-?\d+$/.test(expression) ? "bonus" : expression.slice(0, MAX_BONUS_LABEL_LENGTH);
	const maximizedFormula = parseFormula(getBonusText(getMaximizedInlineTotal)) ?? formula;
	return { ...formula, label, maximizedTotal: rollFormula(rollHighestFace, maximizedFormula) };
}
function parseRollOptions(context) {
	const face = parseIntegerFlag(context, "roll", 1, 20);
	return {
		advantage: context.flags.has("adv"),
		disadvantage: context.flags.has("dis"),
		bonus: context.flags.has("bonus") ? parseBonus(context, "--bonus", ({ flags }) => flags.get("bonus") ?? "") : void 0,
		die: face === void 0 ? void 0 : { face, source: "typed" }
	};
}
function describeRollOptions(context) {
	const { advantage, disadvantage, bonus, die } = parseRollOptions(context);
	const phrases = [
		advantage && "advantage",
		disadvantage && "disadvantage",
		bonus && `a bonus of ${bonus.dice?.length ? bonus.label : bonus.flat}`,
		die && `a typed die of ${die.face}`
	].filter(Boolean);
	return phrases.length ? `, with ${phrases.join(" and ")}` : "";
}

// src/commands/corrections/entry-permissions.ts
function isEntryOwnedBySender(context, loaded, { action }) {
	const owners = action.type === "medicine" ? getHandlesById(action.helperId ?? "") : [loaded.handle];
	return context.isFromGm || owners.some((handle) => isControlledBySender(context, handle));
}
var isRollHiddenFromSender = (context, entry) => !context.isFromGm && !!getLastRoll(entry)?.isHiddenFromRoller;
function mayReadEntry(context, loaded, entry) {
	const { action } = entry;
	if (isRollHiddenFromSender(context, entry)) return false;
	if (isEntryOwnedBySender(context, loaded, entry)) return true;
	if (action.type === "medicine") return !action.roll.whispered;
	const { creature, history } = loaded;
	const wasSecretSinceEntry = getEffectiveEntries(history).some(
		({ id, before }) => id >= entry.id && before.secret
	);
	const isRollWhispered = "roll" in action && action.roll.whispered;
	return !hasSecretSaves(creature, getSettings()) && !wasSecretSinceEntry && !isRollWhispered;
}
var isBlindToSender = (context, { creature }) => !context.isFromGm && hasRolledBlind(creature, getSettings());

// src/commands/corrections/amend.ts
var getEntryIdFlag = (context) => parseIntegerFlag(context, "hit");
function requestBlindAmendment(context, loaded, amendmentId, { damage, hp, bonus, face }) {
	const argument = damage ?? hp ?? face ?? (bonus && formatBonus(bonus));
	const argumentText = argument === void 0 ? "" : ` (${argument})`;
	requestApproval(context, loaded, {
		actionText: `use ${AMENDMENT_TEXTS[amendmentId].label}${argumentText} on ${loaded.name}`,
		reasonText: "The death saves are blind, so only the GM sees what comes of it."
	});
}
function describeProposal(loaded, { amendmentId, entry }, args) {
	const formatPreview = (rollDie2) => {
		const proposal = proposeAmendment(
			loaded,
			amendmentId,
			entry.id,
			{ ...args, forced: true },
			rollDie2
		);
		return formatAmendmentPreview(createCreatureView(loaded), previewAmendment(loaded, proposal));
	};
	const [highText, lowText] = [rollHighestFace, rollLowestFace].map(formatPreview);
	const resultText = highText === lowText ? `Result: ${highText}` : `With a high roll: ${highText}. With a low roll: ${lowText}`;
	const healingNote = isHitEntry(entry) && amendmentId !== "correct" ? formatHealingNote(loaded.historyWindow.getHealingAfter(entry)) : "";
	return {
		actionText: AMENDMENT_TEXTS[amendmentId].describeRequest({ ...args, entry, name: loaded.name }),
		gmOnlyText: `${resultText}. ${healingNote}`
	};
}
function mayApplyProposal(context, loaded, { amendmentId, entry, gmApprovalReason }) {
	if (context.isFromGm) return true;
	return isEntryOwnedBySender(context, loaded, entry) && AMENDMENTS[amendmentId].requiredRole === "controller" && !gmApprovalReason;
}
function amendOrRequest(context, loaded, amendmentId, args = {}, entryId = getEntryIdFlag(context)) {
	if (isBlindToSender(context, loaded) && !AMENDMENTS[amendmentId].mayRevive)
		return requestBlindAmendment(context, loaded, amendmentId, args);
	const proposal = proposeAmendment(loaded, amendmentId, entryId, args);
	const { entry, gmApprovalReason, overridableViolation } = proposal;
	if (isRollHiddenFromSender(context, entry))
		return requestBlindAmendment(context, loaded, amendmentId, args);
	const entryFlag = `--hit ${entry.id}`;
	if (overridableViolation && !args.forced)
		return requestRuleOverride(context, loaded, {
			...describeProposal(loaded, proposal, args),
			reasonText: `${loaded.name} ${describeViolation(overridableViolation)}`,
			flags: [entryFlag, "--force"]
		});
	const damageLowerBound = args.damage === void 0 && getDamageLowerBound(amendmentId, entry);
	if (damageLowerBound)
		return context.replyWithoutActing(
			"How much?",
			renderFullDamagePrompt(createCreatureView(loaded), amendmentId, entry.id, damageLowerBound)
		);
	if (!mayApplyProposal(context, loaded, proposal))
		return requestApproval(context, loaded, {
			...describeProposal(loaded, proposal, args),
			reasonText: gmApprovalReason && GM_APPROVAL_TEXTS[gmApprovalReason],
			flags: [entryFlag]
		});
	const rolledProposal = proposeAmendment(loaded, amendmentId, entry.id, args, rollDie);
	applyAmendment(loaded, rolledProposal, context.undoGroupId);
}
function findButtonTarget(context) {
	if (!context.isFromCard) return void 0;
	const [loaded] = context.job.loadCreatures(resolveNamedHandles(context));
	if (!loaded) return void 0;
	const entry = loaded.historyWindow.unbounded.entries.find(
		({ id }) => id === getEntryIdFlag(context)
	);
	const isReadable = entry && mayReadCreature(context, loaded) && mayReadEntry(context, loaded, entry);
	return isReadable ? loaded : void 0;
}
function resolveAmendmentTargets(context, filter) {
	const buttonTarget = findButtonTarget(context);
	return buttonTarget ? [buttonTarget] : resolveTargets(context, filter);
}
function parseBonusArgument(context) {
	const nameWordCount = context.command.name.split(" ").length;
	return parseBonus(context, "The bonus", ({ words }) => words.slice(nameWordCount).join(""));
}
var ARGUMENT_PARSERS = {
	damage: ({ words }) => parseAmount(words[0], "The damage"),
	hp: ({ words }) => parseHp(words[0]),
	bonus: parseBonusArgument
};
function parseAmendmentArguments(context, amendmentId) {
	const { parameter, needsFullDamage, rollsDie } = AMENDMENTS[amendmentId];
	if (parameter) return { [parameter]: ARGUMENT_PARSERS[parameter](context) };
	if (rollsDie) return { face: parseIntegerFlag(context, "roll", 1, 20) };
	if (needsFullDamage && context.words.length) return { damage: ARGUMENT_PARSERS.damage(context) };
	return {};
}
function runAmendmentCommand(context, amendmentId) {
	const args = parseAmendmentArguments(context, amendmentId);
	const isCandidate = (loaded) => {
		if (isBlindToSender(context, loaded)) return true;
		const proposal = ignoreViolation(() => proposeAmendment(loaded, amendmentId, void 0, args));
		if (!proposal) return false;
		const needsGm = !!proposal.gmApprovalReason || AMENDMENTS[amendmentId].requiredRole === "GM";
		return !needsGm || !hasCondition(loaded.creature, "up");
	};
	context.forEachTarget(
		resolveAmendmentTargets(context, isCandidate),
		(loaded) => amendOrRequest(context, loaded, amendmentId, args)
	);
}
function runMakeHeroCommand(context) {
	context.forEachTarget(resolveAmendmentTargets(context), (loaded) => {
		if (isHero(loaded.creature)) throw new TargetError("is a hero already.");
		const hasDropped = !!ignoreViolation(() => proposeAmendment(loaded, "set-role"));
		if (hasDropped || !context.isFromGm) amendOrRequest(context, loaded, "set-role");
		else context.applyAction(loaded, { type: "set-role", role: "hero" });
	});
}

// src/commands/corrections/correct.ts
function getLastHpEditId({ history }) {
	const lastEntry = getLast(getEffectiveEntries(history).filter(isDamageOrHealing));
	const undoGroup = history.find(
		({ entries, amendment }) => !amendment && entries[0] === lastEntry
	);
	return undoGroup?.id ?? lastEntry?.id ?? 0;
}
function findLastEditedCreatures(context) {
	const latestEditId = Math.max(0, ...getAllCreatureRecords().map(getLastHpEditId));
	if (!context.isFromGm) return resolveTargets(context, (loaded) => getLastHpEditId(loaded) > 0);
	if (!latestEditId) throw new UserInputError("Nobody has been hit or healed lately.");
	return context.job.loadCreatures(
		findStoredHandles((record2) => getLastHpEditId(record2) === latestEditId)
	);
}
function findOverwrittenHit({ historyWindow }, entryId) {
	const hit = findEntryOrLatest(historyWindow.knockDownHits, entryId);
	return hit && correctHpAmendment.getDefaultArgument(historyWindow, hit) ? hit : void 0;
}
function findRecentOverwrittenHit(loaded) {
	const hit = findOverwrittenHit(loaded);
	const lastEntry = getLast(loaded.historyWindow.entries.filter(isDamageOrHealing));
	return hit?.epochId === lastEntry?.epochId ? hit : void 0;
}
function getHpAfterHealing({ flags }, { before }) {
	if (!flags.has("healing")) return void 0;
	const { hp, maxHp } = unpackCreature(before);
	return Math.min(hp + parseAmount(flags.get("healing"), "The healing"), maxHp || Infinity);
}
function correctHp(context, loaded, explicitHp, entryId) {
	if (isBlindToSender(context, loaded))
		return requestBlindAmendment(context, loaded, "correct", { hp: explicitHp });
	const { creature, historyWindow } = loaded;
	const entry = AMENDMENTS.correct.findEntry(createAmendmentContext(loaded), entryId);
	const hp = explicitHp ?? getHpAfterHealing(context, entry) ?? findRetypedHp(historyWindow, entry);
	const exceedsMaximum = creature.maxHp > 0 && (hp ?? 0) > creature.maxHp;
	if (hp === void 0 || exceedsMaximum) {
		const command = html`!hk correct ${renderRollQuery("The right HP")} ${!!entryId && `--hit ${entryId} `}${formatTargetFlag(loaded)}`;
		return context.replyWithoutActing("Which HP?", [
			exceedsMaximum && `${hp} is above the maximum of ${creature.maxHp}. `,
			`What should ${loaded.name}'s HP have been after the latest edit?`,
			renderButtonRow(renderButton("Give the HP", command, { isPrimary: true }))
		]);
	}
	const preview = previewAmendment(loaded, proposeAmendment(loaded, "correct", entryId, { hp }));
	if (isJsonEqual(preview.creature, creature))
		throw new TargetError("would be no different, so there is nothing to correct.");
	amendOrRequest(context, loaded, "correct", { hp }, entryId);
}
function parseDamageFlag({ flags }) {
	const text = flags.get("damage")?.replace(/^[-\u2212\u2013](?=\d)/, "");
	return text === void 0 ? void 0 : parseAmount(text, "The damage");
}
function resolveCorrectionTargets(context) {
	const targets = context.hasExplicitTargets ? resolveAmendmentTargets(context) : findLastEditedCreatures(context);
	if (targets.length > 1 && !context.flags.has("ids")) {
		const idsFlag = `--ids ${targets.map(({ id }) => id).join()}`;
		const allTargetsCommand = createFollowUpCommand(context, idsFlag);
		promptForTarget(context, targets, "Whose hit?", renderButton("All of them", allTargetsCommand));
	}
	return targets;
}
function runCorrectCommand(context) {
	const [hpText] = context.words;
	const damage = parseDamageFlag(context);
	const providedValues = [hpText, damage, context.flags.get("healing")].filter(
		(value) => value !== void 0
	);
	if (providedValues.length > 1)
		throw new UserInputError("Give the right HP, --damage or --healing, not both.");
	const hp = hpText ? parseHp(hpText) : void 0;
	context.forEachTarget(resolveCorrectionTargets(context), (loaded) => {
		if (damage !== void 0)
			return amendOrRequest(context, loaded, "wrong-number", {
				damage,
				isWholeDamage: context.flags.has("whole")
			});
		const overwrittenHit = providedValues.length ? void 0 : findRecentOverwrittenHit(loaded);
		correctHp(context, loaded, hp, getEntryIdFlag(context) ?? overwrittenHit?.id);
	});
}
function runNeverWentDownCommand(context) {
	const findHit2 = (loaded) => findOverwrittenHit(loaded, getEntryIdFlag(context));
	const targets = resolveAmendmentTargets(context, (loaded) => !!findHit2(loaded));
	context.forEachTarget(targets, (loaded) => {
		const hit = findHit2(loaded);
		if (!hit)
			throw new TargetError(
				"has no knock-down that was typed over. Type the right HP into the bar."
			);
		correctHp(context, loaded, void 0, hit.id);
	});
}

// src/commands/corrections/fix.ts
function runFixCommand(context) {
	const targets = context.hasExplicitTargets ? resolveReadableTargets(context, "fix") : findLastEditedCreatures(context);
	if (targets.length > 1) promptForTarget(context, targets);
	const [loaded] = targets;
	if (!loaded) return;
	if (isBlindToSender(context, loaded) && isControlledBySender(context, loaded.handle))
		return context.reply(renderBlindFixPanel(createCreatureView(loaded)));
	const maxEntryId = getEntryIdFlag(context) ?? Infinity;
	const { historyWindow } = loaded;
	const entries = historyWindow.entries.filter(
		(entry) => entry.id <= maxEntryId && (isHitEntry(entry) || getLastRoll(entry) || overtookRoll(historyWindow, entry)) && mayReadEntry(context, loaded, entry)
	);
	const page = buildFixPage(loaded, entries, parseIntegerFlag(context, "skip"));
	const isOwn = !!page && isEntryOwnedBySender(context, loaded, page.entry);
	context.reply(
		renderFixPanel(createCreatureView(loaded), page, getReaderRole(context, loaded), { isOwn })
	);
}

// src/engine/input/chat-rolls.ts
function mayRollFor(playerId, character) {
	return isGm(playerId) || getControllingPlayers(character).includes(playerId);
}
function findCharactersByName({ playerid }, name) {
	const normalizedName = normalizeName(name);
	const matches = getAllCharacters().filter(
		(character) => normalizeName(getTextProperty(character, "name")) === normalizedName && mayRollFor(playerid, character)
	);
	const exactMatches = matches.filter((character) => getTextProperty(character, "name") === name);
	return exactMatches.length ? exactMatches : matches;
}
function findRollingCharacters({
	message,
	characterId,
	characterName
}) {
	const character = characterId ? getCharacter(characterId) : void 0;
	if (!character) return characterName ? findCharactersByName(message, characterName) : [];
	return mayRollFor(message.playerid, character) ? [character] : [];
}
function findRollerWithCondition(origin, ...kinds) {
	const { message } = origin;
	const handles = findManagedHandles((creature) => hasCondition(creature, ...kinds));
	if (!handles.length) return void 0;
	const namesCharacter = !!(origin.characterId ?? origin.characterName);
	const characters = namesCharacter ? findRollingCharacters(origin) : findCharactersByName(message, message.who.replace(/ \(GM\)$/, ""));
	if (namesCharacter || characters.length)
		return handles.find((handle) => characters.some(({ id }) => id === handle.character?.id));
	return handles.find((handle) => getCreatureControllers(handle).includes(message.playerid));
}
function getWhisperTargetAudience(targetId) {
	if (!targetId) return [];
	if (targetId === GM_AUDIENCE) return [GM_AUDIENCE];
	const character = getCharacter(targetId);
	if (character) return getControllingPlayers(character);
	return getPlayer(targetId) ? [getAudienceOfPlayer(targetId)] : [];
}
var isHiddenFromRoller = ({ type, secrecy }) => type.includes("secret") || /secret|blind|super/i.test(String(secrecy));
function getRollAudience({ message }, handle) {
	const { type, target = "", playerid, secret, secrecy } = message;
	const sender = getAudienceOfPlayer(playerid);
	const isBlind2 = isHiddenFromRoller(message) || secret;
	if (isCreatureHidden(handle) || isBlind2) return [GM_AUDIENCE];
	if (target || type === "whisper")
		return [sender, ...target.split(",").flatMap(getWhisperTargetAudience)];
	const isPrivate = secrecy && secrecy !== "public" || handle.sheet.isRollPrivate?.(message);
	return isPrivate || type === "gmrollresult" || message.whisper ? [sender, GM_AUDIENCE] : [PUBLIC_AUDIENCE];
}
function markIfWhispered(origin, handle, roll) {
	if (isHiddenFromRoller(origin.message))
		return { ...roll, whispered: true, isHiddenFromRoller: true };
	const isPublic = getRollAudience(origin, handle).includes(PUBLIC_AUDIENCE);
	return isPublic ? roll : { ...roll, whispered: true };
}
var getReplyAudience = ({ message }, handle) => isCreatureHidden(handle) || isHiddenFromRoller(message) ? GM_AUDIENCE : getAudienceOfPlayer(message.playerid);
function reportRollNotCounted(job, origin, handle, reason) {
	job.outbox.addLine([getReplyAudience(origin, handle)], "Not counted", [
		`${getDisplayName(handle)} `,
		reason
	]);
}
function warnIfRollWasVisible(job, roller, { creature }, roll) {
	if (!roll.whispered && hasSecretSaves(creature, getSettings()))
		job.outbox.addLine([roller], "Not secret", PUBLIC_SHEET_ROLL_WARNING);
	if (roller !== GM_AUDIENCE && hasBlindSaves(creature, getSettings()))
		job.outbox.addLine([roller], "Not blind", NOT_BLIND_TEXT);
}

// src/commands/corrections/pending-rolls.ts
var USED_ROLL_TEXT = "has no use for that roll any more.";
var getPendingRollId = (context) => parseIntegerFlag(context, "sheet") ?? 0;
function requirePendingRoll(context, { id, handle }) {
	const roll = [id, ...getPromptAudience(handle)].map((rollerId) => findPendingRoll(getPendingRollId(context), rollerId)).find(Boolean);
	if (!roll) throw new TargetError(USED_ROLL_TEXT);
	return roll;
}
function completeSaveRoll({ handle, creature }, roll) {
	const rollType = getRollType(creature);
	if (roll.source !== "chat" || roll.bonus !== 0) return withCurrentDc(rollType, roll);
	const die = { face: roll.natural, source: "chat" };
	return withCurrentDc(rollType, {
		...roll,
		...rollD20(rollDie, handle.sheet.bonuses.getSaveModifier(rollType), { die })
	});
}
function findEntryEndingDueRoll({ historyWindow }, pendingRollId) {
	return historyWindow.entries.find(
		(entry) => entry.id > pendingRollId && (getOwnRoll(entry) || !isRollDue(unpackCreature(entry.before)) || overtookRoll(historyWindow, entry))
	);
}
function usePendingRoll(context, loaded) {
	const pendingRoll = requirePendingRoll(context, loaded);
	const endingEntry = findEntryEndingDueRoll(loaded, getPendingRollId(context));
	const entryId = getEntryIdFlag(context) ?? endingEntry?.id;
	const { historyWindow } = loaded;
	const isOvertaken = historyWindow.entries.some(
		(entry) => entry.id === entryId && overtookRoll(historyWindow, entry)
	);
	const isStillDue = !endingEntry && isRollDue(loaded.creature);
	if (!context.flags.has("hit") && !isOvertaken && !isStillDue)
		throw new TargetError(USED_ROLL_TEXT);
	const roll = completeSaveRoll(loaded, pendingRoll);
	warnIfRollWasVisible(context.job, getAudienceOfPlayer(context.playerId), loaded, roll);
	if (entryId)
		return amendOrRequest(
			context,
			loaded,
			isOvertaken ? "late-roll" : "use-roll",
			{ roll },
			entryId
		);
	applyRollOrTick(
		loaded,
		{ type: "roll", rollType: getRollType(loaded.creature), roll },
		context.undoGroupId
	);
}
function runUseRollCommand(context) {
	context.forEachTarget(resolveAmendmentTargets(context), (loaded) => {
		const { revision } = loaded;
		usePendingRoll(context, loaded);
		if (loaded.revision !== revision) deletePendingRoll(getPendingRollId(context));
	});
}
function describeCountRequest(loaded, context) {
	const roll = findPendingRoll(getPendingRollId(context), loaded.id);
	const rollText = roll && !roll.whispered ? `the ${getRollTotal(roll)}` : "the roll";
	return `count ${rollText} that came out of turn as ${loaded.name}'s next death save`;
}
function runCountRollCommand(context) {
	const pendingRollId = getPendingRollId(context);
	context.forEachTarget(resolveTargets(context), (loaded) => {
		const { creature, handle, history } = loaded;
		const roll = requirePendingRoll(context, loaded);
		if (!canRollSave(creature)) throw new TargetError(USED_ROLL_TEXT);
		const hasRolledSince = history.some(
			({ id, entries }) => id > pendingRollId && isRollOrTick(entries[0].action)
		);
		const needsTurn = !!findSaveTimingViolation(loaded);
		if (hasRolledSince || needsTurn && !reserveNextTurnSave(findRow(handle)))
			throw new TargetError("has rolled their next death save already.");
		applyRollOrTick(loaded, { type: "roll", rollType: "death-save", roll }, context.undoGroupId);
		deletePendingRoll(pendingRollId);
	});
}

// src/commands/corrections/undo.ts
var MAX_REQUESTED_UNDO_GROUPS = 12;
var MAX_LISTED_NAMES = 6;
var UNDO_UNAVAILABLE_TEXT = "That change has been undone, or is too old to undo.";
function loadAffectedCreatures(context, undoGroupIds) {
	return context.job.loadCreatures(
		findStoredHandles(({ history }) => history.some(({ id }) => undoGroupIds.includes(id)))
	);
}
var parseUndoGroupIds = ({ flags }) => (flags.get("change")?.split(",") ?? []).map(
	(id) => parseInteger(id, "--change", 1, Number.MAX_SAFE_INTEGER)
);
function resolveUndoGroupIds(context) {
	if (context.flags.has("change")) return parseUndoGroupIds(context);
	const revisions = getAllCreatureRecords().map(({ history }) => getLatestUndoGroupId(history));
	const latestRevision = Math.max(0, ...revisions);
	if (!latestRevision) throw new UserInputError("There is nothing to undo.");
	return [latestRevision];
}
var isUndoGroupInEffect = (undoGroupId) => getAllCreatureRecords().some(
	({ history }) => history.some(
		({ id, entries }) => id === undoGroupId && entries.some(({ action }) => action.type !== "end-combat")
	)
);
function undoForTargets(context) {
	const targets = resolveTargets(context);
	const revertedIds = targets.map(({ revision }) => revision);
	for (const loaded of targets) {
		if (loaded.revision) revertLatestUndoGroup(loaded);
		else context.refuse(`${loaded.name} has nothing to undo.`);
	}
	resumeCombatAfterUndo(
		context.job,
		revertedIds.filter((id) => !isUndoGroupInEffect(id))
	);
}
function refuseOutOfOrderUndo(context, { name, history, revision }) {
	const undoLatestButton = renderButton(
		`Undo ${describeUndoGroup(getLast(history))}`,
		`!hk undo --change ${revision}`
	);
	context.refuse([
		`${name} has changed since. The later change has to go first.`,
		renderButtonRow(undoLatestButton)
	]);
}
function runUndoCommand(context) {
	if (context.hasExplicitTargets && !context.flags.has("change")) return undoForTargets(context);
	const undoGroupIds = resolveUndoGroupIds(context);
	const affectedCreatures = loadAffectedCreatures(context, undoGroupIds);
	if (!affectedCreatures.length && context.flags.has("change"))
		throw new UserInputError(UNDO_UNAVAILABLE_TEXT);
	const revertedIds = affectedCreatures.map((loaded) => loaded.revision).filter((id) => undoGroupIds.includes(id));
	for (const loaded of affectedCreatures) {
		if (undoGroupIds.includes(loaded.revision)) revertLatestUndoGroup(loaded);
		else if (loaded.revision) refuseOutOfOrderUndo(context, loaded);
	}
	resumeCombatAfterUndo(context.job, revertedIds);
}
function requestUndo(context) {
	const undoGroupIds = parseUndoGroupIds(context).slice(0, MAX_REQUESTED_UNDO_GROUPS);
	if (!undoGroupIds.length) throw new UserInputError("Only the GM can use !hk undo.");
	const requestedGroups = undoGroupIds.flatMap((undoGroupId) => {
		const readableCreatures = loadAffectedCreatures(context, [undoGroupId]).filter(
			(loaded) => mayReadCreature(context, loaded)
		);
		const undoGroup = readableCreatures[0]?.history.find(({ id }) => id === undoGroupId);
		if (!undoGroup) return [];
		const names = readableCreatures.filter((loaded) => mayListCreature(context, loaded)).slice(0, MAX_LISTED_NAMES).map(({ name }) => name);
		const nameSuffix = names.length ? ` (${names.join(", ")})` : "";
		return {
			id: undoGroupId,
			description: describeUndoGroup(undoGroup) + nameSuffix
		};
	});
	if (!requestedGroups.length) throw new UserInputError(UNDO_UNAVAILABLE_TEXT);
	const descriptions = requestedGroups.map(({ description }) => description);
	const ids = requestedGroups.map(({ id }) => id);
	sendGmRequest(context, `undo ${descriptions.join(" and ")}.`, `!hk undo --change ${ids.join()}`);
}

// src/commands/corrections/correction-commands.ts
function getAmendmentSyntax(amendmentId) {
	const { parameter, needsFullDamage, rollsDie } = AMENDMENTS[amendmentId];
	if (rollsDie) return { usage: "[--roll N]", flags: ["hit", "roll"] };
	if (parameter) return { usage: "N", maxArgumentCount: 9 };
	return needsFullDamage ? { usage: "[DAMAGE]", maxArgumentCount: 1 } : {};
}
var AMENDMENT_COMMANDS = AMENDMENT_IDS.flatMap((amendmentId) => {
	const { command, help } = AMENDMENT_TEXTS[amendmentId];
	if (!help) return [];
	const { requiredRole, requiredFeature } = AMENDMENTS[amendmentId];
	const run = (context) => runAmendmentCommand(context, amendmentId);
	return [
		{
			name: command.replace(" #", ""),
			flags: ["hit"],
			...getAmendmentSyntax(amendmentId),
			requiredRole,
			requiredFeature,
			description: help,
			run,
			runAsRequest: run
		}
	];
});
var CORRECTION_COMMANDS = [
	{
		name: "!hk fix",
		isBasic: true,
		buttonExpiry: "never",
		flags: ["hit", "skip"],
		requiredRole: "controller",
		description: "Shows the latest hit or roll, with a button for each way to put it right",
		run: runFixCommand
	},
	...AMENDMENT_COMMANDS,
	{
		name: "!deathsave use",
		buttonExpiry: "never",
		flags: ["hit", "sheet"],
		requiredRole: "controller",
		isButtonOnly: true,
		description: "Counts a d20 from chat as the roll that is due, or in place of one that has failed",
		run: runUseRollCommand
	},
	{
		name: "!deathsave count",
		buttonExpiry: "lifeStage",
		flags: ["sheet"],
		requiredRole: "GM",
		isButtonOnly: true,
		describeRequest: describeCountRequest,
		description: "Counts a death save that was rolled out of turn as the hero's next one",
		run: runCountRollCommand
	},
	{
		name: "!hk correct",
		usage: "[HP] [--damage N] [--healing N]",
		maxArgumentCount: 1,
		flags: ["damage", "healing", "hit", "whole"],
		requiredRole: "controller",
		description: "Corrects the latest change of HP. Give the HP that it should have left, or the right damage or healing",
		run: runCorrectCommand
	},
	{
		name: "!hk fix never-down",
		flags: ["hit"],
		requiredRole: "controller",
		description: "Takes back a knock-down after you have typed the right HP over it",
		run: runNeverWentDownCommand
	},
	{
		name: "!hk undo",
		flags: ["change"],
		requiredRole: "GM",
		runAsRequest: requestUndo,
		description: "Takes back the latest change to the selected creature. With none selected, takes back the latest change to anyone",
		run: runUndoCommand
	}
];

// src/commands/gameplay/death.ts
var canRoll = ({ creature }) => canRollSave(creature);
function rollSave(context, loaded, options) {
	const { creature, handle } = loaded;
	const isPromptExpired = context.isFromCard && !isRollDue(creature) && !isInCombat(handle);
	if (!canRoll(loaded) || isPromptExpired)
		throw new TargetError("has no such roll to make any more.");
	const isTypedByGm = context.isFromGm && !context.isFromCard;
	const violation = isTypedByGm ? void 0 : findSaveTimingViolation(loaded);
	if (violation && !options.die) throw new RuleViolationError(violation);
	const rollType = getRollType(creature);
	const roll = rollD20(rollDie, handle.sheet.bonuses.getSaveModifier(rollType), options);
	if (!violation)
		return applyRollOrTick(loaded, { type: "roll", rollType, roll }, context.undoGroupId);
	const countButton = renderCountItButton(
		createCreatureView(loaded),
		storePendingRoll(loaded.id, roll)
	);
	context.refuse([`${loaded.name} ${describeViolation(violation)}`, renderButtonRow(countButton)]);
}
function runDeathSaveCommand(context) {
	const options = parseRollOptions(context);
	const isUntargetedGmCommand = context.isFromGm && !context.hasExplicitTargets;
	if (isUntargetedGmCommand && !loadSendersCreatures(context, canRoll).some(canRoll))
		return showStatus(context);
	const targets = resolveTargets(context, canRoll);
	const statusTargets = context.isFromCard ? [] : targets.filter((loaded) => !canRoll(loaded));
	const rollTargets = targets.filter((loaded) => !statusTargets.includes(loaded));
	context.forEachTarget(rollTargets, (loaded) => rollSave(context, loaded, options));
	if (statusTargets.length) showStatus(context, statusTargets);
}
function loadPatient(context, id) {
	const [patient] = context.job.loadCreatures(getHandlesById(id).slice(0, 1));
	if (!patient || !mayReadCreature(context, patient))
		throw new UserInputError(`No hero that you can help has the id "${id}".`);
	const violation = findStabilizeViolation(patient.creature);
	if (violation) throw new UserInputError(`${patient.name} ${describeViolation(violation)}`);
	return patient;
}
function applyMedicineCheck(context, patient, helper, roll) {
	if (findStabilizeViolation(patient.creature)) return;
	context.applyAction(patient, {
		type: "medicine",
		helperName: isPublicCreature(helper) || isCreatureHidden(helper.handle) ? helper.name : "Someone",
		helperId: helper.id,
		roll: isCreatureHidden(helper.handle) ? { ...roll, whispered: true } : roll
	});
}
function consumePendingRoll(id, helper) {
	const roll = findPendingRoll(id, helper.id);
	if (!roll)
		throw new UserInputError("That Medicine roll has been used, or replaced by a later one.");
	deletePendingRoll(id);
	return roll;
}
function resolveHelpers(context, patient) {
	if (!context.flags.has("ids"))
		context.targetIds = context.targetIds.filter((id) => getHandlesById(id)[0]?.id !== patient.id);
	const candidates = resolveTargets(context, ({ creature }) => canAct(creature));
	const validHelpers = context.forEachTarget(candidates, (helper) => {
		if (helper === patient)
			throw new TargetError("cannot tend themselves. Someone else must try Medicine.");
		if (!canAct(helper.creature)) throw new TargetError("is in no state to help.");
	});
	if (validHelpers.length > 1 && !context.flags.has("ids"))
		promptForTarget(context, validHelpers, "Who helps?");
	return context.forEachTarget(validHelpers, (helper) => context.nonces.consumeForCreature(helper));
}
function runMedicineCommand(context) {
	const options = parseRollOptions(context);
	const pendingRollId = parseIntegerFlag(context, "sheet");
	const [patientId] = context.words;
	if (!patientId)
		throw new UserInputError("Name the one to be stabilized: !deathsave medicine TARGET_ID.");
	const patient = loadPatient(context, patientId);
	const helpers = resolveHelpers(context, patient);
	if (pendingRollId) {
		context.forEachTarget(
			helpers,
			(helper) => applyMedicineCheck(context, patient, helper, consumePendingRoll(pendingRollId, helper))
		);
		return;
	}
	const modifiers = helpers.map(({ handle }) => handle.sheet.bonuses.readSkillModifier("medicine"));
	context.continueAfter(Promise.allSettled(modifiers), (results) => {
		const reloadedPatient = loadPatient(context, patientId);
		context.forEachSettled(helpers, results, ({ handle }, modifier) => {
			const helper = context.job.loadCreature(handle);
			if (!helper) return;
			const roll = rollD20ForCreature(helper.creature, rollDie, modifier, options);
			applyMedicineCheck(context, reloadedPatient, helper, roll);
		});
	});
}
function runPassAwayCommand(context) {
	if (parseChoice(context.words[0] ?? "yes", "The answer", ["yes", "no"]) === "no")
		return context.nonces.release(context.command.name);
	applyActionToTargets(
		context,
		{ type: "pass-away" },
		({ creature }) => hasCondition(creature, "spent", "fading")
	);
}
function requestStabilize(context) {
	const patient = loadPatient(context, context.targetIds[0] ?? "");
	requestApproval(context, patient, { actionText: `stabilize ${patient.name}` });
}
function playOut(context, loaded) {
	if (getEntriesSinceRollFellDue(loaded.historyWindow).length) {
		const rollType = getRollType(loaded.creature);
		const roll = loaded.environment.rollSave(rollType, rollDie);
		applyRollOrTick(loaded, { type: "roll", rollType, roll }, context.undoGroupId);
		if (!canBePlayedOut(loaded.creature)) return;
	}
	context.applyAction(loaded, { type: "play-out" });
}
function runPlayOutCommand(context) {
	const loadDyingCreatures = (handles) => context.job.loadCreatures(handles).filter(({ creature }) => canBePlayedOut(creature));
	const dyingTargets = loadDyingCreatures(resolveNamedHandles(context));
	const hasTargets = dyingTargets.length > 0 || context.flags.has("ids");
	const dyingHeroes = hasTargets ? dyingTargets : loadDyingCreatures(findManagedHandles(canBePlayedOut));
	if (!dyingHeroes.length) throw new UserInputError("There is no dying hero to play out.");
	const canBleedOut = dyingHeroes.some(
		({ creature }) => getDeathRule(creature).saves?.causesBleeding
	);
	if (canBleedOut && !context.flags.has("confirm"))
		return context.reply(renderBleedOutConfirmation(dyingHeroes));
	beginNewEpoch();
	context.forEachTarget(dyingHeroes, (loaded) => playOut(context, loaded));
}
var parseResurrectionHp = (context) => parseInteger(context.words[0] ?? "1", "HP", 1, INPUT_LIMITS.amount);
function runResurrectCommand(context) {
	const hp = parseResurrectionHp(context);
	applyActionToTargets(
		context,
		{ type: "resurrect", hp },
		({ creature }) => hasCondition(creature, "dead")
	);
}

// src/commands/gameplay/death-commands.ts
var DEATH_COMMANDS = [
	{
		name: "!deathsave",
		isBasic: true,
		buttonExpiry: "lifeStage",
		flags: D20_FLAGS,
		requiredRole: "controller",
		requiredFeature: "saves",
		describeRequest: ({ name }, context) => `roll for ${name}${describeRollOptions(context)}`,
		description: "Rolls the death save or Constitution check that is due. With none due, shows the status",
		run: runDeathSaveCommand
	},
	{
		name: "!deathsave medicine",
		buttonExpiry: "lifeStage",
		usage: "TARGET_ID",
		maxArgumentCount: 1,
		flags: [...D20_FLAGS, "sheet"],
		getSubjectIds: ({ words }) => words,
		isOncePerCreature: true,
		requiredRole: "controller",
		requiredFeature: "saves",
		description: "The selected creature makes a Medicine check to stabilize the target",
		run: runMedicineCommand
	},
	{
		name: "!deathsave passaway",
		buttonExpiry: "lifeStage",
		maxArgumentCount: 1,
		requiredRole: "controller",
		requiredFeature: "hasLastStand",
		describeRequest: ({ name }) => `have ${name} pass away`,
		description: "The hero chooses to die, once their Last Stand has worn off",
		run: runPassAwayCommand
	},
	{
		name: "!deathsave stabilize",
		buttonExpiry: "lifeStage",
		requiredRole: "GM",
		requiredFeature: "saves",
		runAsRequest: requestStabilize,
		description: "Stabilizes with no roll",
		run: (context) => applyActionToTargets(
			context,
			{ type: "stabilize" },
			({ creature }) => isApparentlyDying(creature)
		)
	},
	{
		name: "!deathsave playout",
		buttonExpiry: "lifeStage",
		flags: ["confirm"],
		requiredRole: "GM",
		requiredFeature: "saves",
		description: "Plays a dying hero's turns until the hero is stable, up or dead. With none selected, does so for every dying hero",
		run: runPlayOutCommand
	},
	{
		name: "!deathsave kill",
		buttonExpiry: "lifeStage",
		requiredRole: "GM",
		description: "Kills the creature, with no check and no Last Stand",
		run: (context) => applyActionToTargets(context, { type: "kill" })
	},
	{
		name: "!deathsave resurrect",
		buttonExpiry: "lifeStage",
		usage: "[HP]",
		maxArgumentCount: 1,
		requiredRole: "GM",
		describeRequest: ({ name }, context) => `resurrect ${name} with ${parseResurrectionHp(context)} HP`,
		description: "Brings the creature back to life, with 1 HP unless you give a number",
		run: runResurrectCommand
	},
	{
		name: "!deathsave hero",
		buttonExpiry: "none",
		flags: ["hit"],
		requiredRole: "GM",
		isButtonOnly: true,
		description: "Has a monster follow the death rule, from the hit that has just dropped it",
		run: runMakeHeroCommand,
		runAsRequest: runMakeHeroCommand
	},
	{
		name: "!deathsave reveal",
		buttonExpiry: "lifeStage",
		requiredRole: "GM",
		isButtonOnly: true,
		describeRequest: ({ name }) => `reveal how ${name}'s death saves ended`,
		description: "Tells everyone how secret death saves ended",
		run: (context) => applyActionToTargets(context, { type: "reveal" }, ({ creature }) => creature.unrevealed)
	}
];

// src/commands/gameplay/hit-points.ts
function requireHp({ handle, creature }) {
	if (handle.hitPoints.read().hp === void 0 && creature.maxHp === 0) {
		throw new TargetError("has no HP on the bar or sheet.");
	}
}
function parseAmountArgument(context, label) {
	const { message, words } = context;
	const rolledAmount = parseAmount(words[0], label);
	const lastStandRoller = message.inlinerolls && findRollerWithCondition({ message }, "last-stand");
	if (!lastStandRoller) return rolledAmount;
	const maximizedWords = parseCommand(message, getMaximizedInlineTotal).words;
	const maximizedAmount = parseAmount(getLast(maximizedWords), label);
	if (maximizedAmount !== rolledAmount) {
		const text = `Taken as ${getDisplayName(lastStandRoller)}'s dice, on their highest faces: ${maximizedAmount}, not ${rolledAmount}.`;
		context.replyWithLine("Last Stand", text);
	}
	return maximizedAmount;
}
function runDamageCommand(context) {
	const amount = parseAmountArgument(context, "Damage");
	context.forEachTarget(resolveTargets(context), (loaded) => {
		requireHp(loaded);
		context.applyAction(loaded, { type: "damage", amount, critical: context.flags.has("crit") });
	});
}
function runHealCommand(context) {
	const amount = parseAmountArgument(context, "Healing");
	context.forEachTarget(resolveTargets(context), (loaded) => {
		requireHp(loaded);
		context.applyAction(loaded, { type: "heal", amount });
		if (!context.flags.has("allow") || loaded.events.length) return;
		const readers = [context.playerId, context.message.playerid].map(getAudienceOfPlayer);
		context.job.outbox.addLine(readers, "Allowed", `${loaded.name} gets ${amount} healing.`);
	});
}
var MAX_FIELD_VALUES = {
	saves: 6,
	carried: MAX_CARRIED_FAILURES,
	successes: 3,
	failures: 3,
	"shield-hp": INPUT_LIMITS.amount
};
var SETTABLE_FIELDS = [
	"hp",
	...COUNT_NAMES,
	"shield-hp",
	"role",
	"proficient",
	"tools"
];
function parseSetAction([fieldText, valueText]) {
	const field = parseChoice(fieldText, "What to set", SETTABLE_FIELDS);
	if (field === "role")
		return { type: "set-role", role: parseChoice(valueText, field, ["hero", "monster"]) };
	if (field === "proficient" || field === "tools") {
		return {
			type: "set-proficiency",
			field,
			value: parseChoice(valueText, field, ["yes", "no"]) === "yes"
		};
	}
	if (valueText?.startsWith("+"))
		throw new UserInputError(
			`!hk set takes the value itself, not a change such as "${valueText}".`
		);
	const value = field === "hp" ? parseHp(valueText, field) : parseInteger(valueText, field, 0, MAX_FIELD_VALUES[field]);
	return { type: "set", field, value };
}
var runSetCommand = (context) => applyActionToTargets(context, parseSetAction(context.words));
function runAcceptBoxesCommand(context) {
	const successes = parseInteger(context.words[0], "Successes", 0, 3);
	const failures = parseInteger(context.words[1], "Failures", 0, 3);
	applyActionToTargets(context, { type: "boxes", boxes: { successes, failures }, accepted: true });
}

// src/commands/gameplay/reset.ts
function loadRecordedCreatures(job) {
	const writtenTokens = getAllTokens().filter(({ id }) => getTokenDisplay(id));
	return job.loadCreatures([...findManagedHandles(), ...writtenTokens.map(getTokenHandle)]);
}
function loadEvictedCreatures(job) {
	const settings = getSettings();
	const markedTokens = getAllTokens().filter(
		(token) => includesMarker("dead", getTokenMarkers(token), settings)
	);
	return job.loadCreatures([...getPlayerHandles(), ...markedTokens.map(getTokenHandle)]).filter(({ creature }) => isHero(creature) || getMarkerTags(creature, settings).length > 0);
}
function loadOrphanedSheets(job, creatures) {
	const writtenCharacterIds = new Set(
		creatures.filter(({ handle, creature }) => handle.usesSheetHp || isHero(creature)).map(({ handle }) => handle.character?.id)
	);
	const characters = [...getAllPersistentFields().map(([id]) => id), ...getWrittenObjectIds()].filter((id) => !writtenCharacterIds.has(id)).flatMap((id) => getCharacter(id) ?? []);
	return job.loadCreatures(characters.map((character) => createSheetHandle(character)));
}
function runResetCommand(context) {
	if (!context.flags.has("all")) return applyActionToTargets(context, { type: "reset" });
	const { job } = context;
	job.outbox.title = "Reset";
	const creatures = [...new Set([...loadRecordedCreatures(job), ...loadEvictedCreatures(job)])];
	for (const loaded of [...creatures, ...loadOrphanedSheets(job, creatures)])
		context.applyAction(loaded, { type: "reset" });
}

// src/commands/gameplay/hit-point-commands.ts
var HIT_POINT_COMMANDS = [
	{
		name: "!hk damage",
		buttonExpiry: "lifeStage",
		usage: "N [--crit]",
		maxArgumentCount: 1,
		flags: ["crit"],
		requiredRole: "controller",
		description: "Deals exact damage",
		run: runDamageCommand
	},
	{
		name: "!hk heal",
		buttonExpiry: "healing",
		usage: "N",
		maxArgumentCount: 1,
		requiredRole: "controller",
		describeRequest: ({ name }, context) => `heal ${name} by ${parseAmountArgument(context, "Healing")} HP`,
		requestsWhenTyped: true,
		description: "Heals, up to the maximum. On an ally, it asks the GM",
		run: runHealCommand
	},
	{
		name: "!hk set",
		buttonExpiry: "shieldHp",
		usage: `${SETTABLE_FIELDS.join("|")} VALUE`,
		maxArgumentCount: 2,
		requiredRole: "GM",
		description: "Sets a value directly. For role, give hero or monster. For proficient and tools, give yes or no",
		run: runSetCommand
	},
	{
		name: "!hk reset",
		usage: "[--all]",
		flags: ["all"],
		requiredRole: "GM",
		description: "Forgets a creature and takes the script's markers off it. With --all, every creature on every page",
		run: runResetCommand
	},
	{
		name: "!hk boxes",
		buttonExpiry: "boxes",
		usage: "SUCCESSES FAILURES",
		maxArgumentCount: 2,
		requiredRole: "GM",
		isButtonOnly: true,
		description: "Accepts these as the sheet's death save boxes, even if that is a refund",
		run: runAcceptBoxesCommand
	}
];

// src/engine/combat/script-rows.ts
function groupRows(rows) {
	const groups = [];
	for (const row of rows) {
		if (isScriptRow(row) && groups.length) getLast(groups).push(row);
		else groups.push([row]);
	}
	return groups;
}
function sortRows(rows, getRank) {
	const groups = groupRows(rows);
	const topGroups = rows[0] && isScriptRow(rows[0]) ? groups.splice(0, 1) : [];
	return [...topGroups, ...sortRowsByInitiative(groups, ([row]) => getRank(row))].flat();
}
function splitGroups(rows, { newRow, previousRow }) {
	const groups = groupRows(rows);
	const scriptRows = groups.find(([row]) => row === previousRow)?.slice(1) ?? [];
	return {
		newGroup: [newRow, ...scriptRows],
		otherGroups: groups.filter(([row]) => row !== previousRow)
	};
}
function appendRow(rows, update) {
	const { newGroup, otherGroups } = splitGroups(rows, update);
	return [...otherGroups, newGroup].flat();
}
function insertRow(rows, update, getRank) {
	const offset = rows[0] && isScriptRow(rows[0]) ? getLast(groupRows(rows)).length : 0;
	const rotatedRows = rotateArray(rows, -offset);
	const { newGroup, otherGroups } = splitGroups(rotatedRows, update);
	const groups = rotatedRows[0] === update.previousRow ? [newGroup, ...otherGroups] : insertRowMidRound(otherGroups, newGroup, ([row]) => getRank(row));
	return rotateArray(groups.flat(), offset);
}

// src/engine/combat/initiative.ts
var TOTAL_EPSILON = 1e-6;
var getInitiativeSkill = ({ id }) => getCreatureRecord(id).creature.allowedSkill ?? "perception";
async function readInitiativeModifier({ sheet }, skill) {
	const [check, initiative] = await Promise.all([
		typeof skill === "string" ? sheet.bonuses.readSkillModifier(skill) : skill,
		sheet.bonuses.readInitiativeModifier()
	]);
	const highest = check.maximizedTotal === void 0 ? void 0 : check.maximizedTotal + initiative.flat;
	return { ...check, ...initiative, flat: check.flat + initiative.flat, maximizedTotal: highest };
}
function rollD20ForHandle(job, handle, modifier, options) {
	const creature = job.loadCreature(handle)?.creature ?? DEFAULT_CREATURE;
	return rollD20ForCreature(creature, rollDie, modifier, options);
}
function isForWholeParty(results) {
	const rolledIds = new Set(results.map(({ handle }) => handle.id));
	const heroes = getTrackerHandles().filter(isHeroHandle);
	return results.length > 1 && heroes.length > 0 && heroes.every(({ id }) => rolledIds.has(id));
}
function isRowFromSheetRoll({ id, pr }, sheetTotal = NaN) {
	const rowTotal = toNumber(pr) ?? NaN;
	return Math.abs(rowTotal - sheetTotal) < TOTAL_EPSILON && getTrackerState().ranks[id]?.total !== rowTotal;
}
function findEarlierInitiative(row, sheetTotal) {
	if (!(row.id in getTrackerState().initiativeRollIds)) return void 0;
	return isRowFromSheetRoll(row, sheetTotal) ? recentlyReplacedTotals.get(row.id) ?? void 0 : toNumber(row.pr);
}
function copyCurrentRanks() {
	const { ranks, rowKeys } = getTrackerState();
	return Object.fromEntries(Object.entries(ranks).filter(([id]) => rowKeys.includes(id)));
}
function getRowRank(row, ranks) {
	const total = toNumber(row.pr);
	if (total === void 0 || row.formula || isScriptRow(row)) return void 0;
	return ranks[row.id]?.total === total ? ranks[row.id] : { total, bonus: 0, hero: false };
}
function sortTracker(job) {
	const rows = getVisibleRows(readTurnOrder() ?? []);
	const sortedRows = sortRows(rows, (row) => getRowRank(row, getTrackerState().ranks));
	if (!isJsonEqual(sortedRows, rows)) writeTracker(job, sortedRows);
}
function createRank(job, { handle, roll }) {
	const loaded = job.loadCreature(handle);
	const total = getRollTotal(roll);
	return { total, bonus: total - roll.natural, hero: !!loaded && isHero(loaded.creature) };
}
var createRow = ({ token, roll }, previousRow) => ({
	custom: "",
	...previousRow,
	id: token.id,
	pr: getRollTotal(roll),
	_pageid: getTextProperty(token, "_pageid")
});
function addInitiativeToTracker(job, results, sheetTotal) {
	applyTrackerSnapshots(job);
	const turnOrder = readTurnOrder();
	if (!turnOrder || !results.length) return results;
	let rows = getVisibleRows(turnOrder);
	const { phase } = getTrackerState();
	if (!isCombatActive() || phase === "running" && isForWholeParty(results)) beginCombat(job);
	const isRunning = getTrackerState().phase === "running";
	const ranks = copyCurrentRanks();
	const getRank = (row) => getRowRank(row, ranks);
	const addedResults = [];
	for (const result of results) {
		const { handle, token } = result;
		const previousRow = rows.find(
			(row) => !isCustomRow(row) && handle.tokens.some(({ id }) => id === row.id)
		);
		const replacedTotal = previousRow && findEarlierInitiative(previousRow, sheetTotal);
		addedResults.push({ ...result, replacedTotal });
		const newRow = createRow(result, previousRow);
		ranks[token.id] = createRank(job, result);
		const update = { newRow, previousRow };
		rows = isRunning ? insertRow(rows, update, getRank) : appendRow(rows, update);
	}
	recordInitiativeRolls(results.map(({ token }) => token.id));
	setInitiativeRanks(ranks);
	writeTracker(
		job,
		isRunning ? rows : sortRows(rows, getRank),
		getTextProperty(results[0].token, "_pageid")
	);
	return addedResults;
}
function getResultAudience(job, { handle, token, roll }) {
	const loaded = job.loadCreature(handle);
	if (isTokenHidden(token)) return [GM_AUDIENCE];
	return loaded && !roll.whispered ? getDefaultAudience(loaded) : getPrivateAudience(handle);
}
function announceInitiative(job, results) {
	const undoGroupId = allocateId();
	const sortedResults = [...results].sort((a, b) => getRollTotal(b.roll) - getRollTotal(a.roll));
	const audienceByResult = new Map(
		sortedResults.map((result) => [result, getResultAudience(job, result)])
	);
	for (const [result, audience] of audienceByResult) {
		const { handle, skill, roll, replacedTotal } = result;
		const loaded = job.loadCreature(handle);
		const group = results.filter(
			(member) => member.roll === roll && isJsonEqual(audienceByResult.get(member), audience)
		);
		const name = getDisplayName(handle) + (group.length > 1 ? ` \xD7${group.length}` : "");
		const allowedSkill = loaded?.creature.allowedSkill;
		const line = renderInitiativeLine(name, skill, roll, replacedTotal, allowedSkill);
		if (group[0] === result) job.outbox.addLine(audience, "Initiative", line, handle.id);
		if (!handle.character)
			job.outbox.addLine([GM_AUDIENCE], "No sheet, so rolled at +0", getDisplayName(handle));
		if (allowedSkill) loaded.applyAction({ type: "allow", skill: null }, undoGroupId);
	}
}

// src/commands/gameplay/initiative.ts
function resolveInitiativeHandles(context) {
	if (!context.hasExplicitTargets) {
		const filter = context.isFromGm ? void 0 : ({ creature }) => isHero(creature);
		return resolveTargets(context, filter).map(({ handle }) => handle);
	}
	return resolveControlledHandles(context).filter((handle) => {
		const canRoll2 = context.job.loadCreature(handle) ?? handle.character ?? getTextProperty(handle.tokens[0], "name").trim();
		if (!canRoll2) refuseNonCreature(context, handle);
		return canRoll2;
	});
}
function createEntrantOrRequest(context, handle, requestedSkill) {
	const token = handle.tokens.find(({ id }) => context.targetIds.includes(id)) ?? getPrimaryToken(handle);
	if (!token) throw new TargetError("has no token, and the tracker needs one.");
	const skill = requestedSkill ?? getInitiativeSkill(handle);
	if (context.isFromGm || skill === "perception" || skill === getInitiativeSkill(handle))
		return { handle, token, skill };
	const command = `!hk init allow ${skill} ${formatTargetFlag(handle)}`;
	sendGmRequest(
		context,
		`roll ${formatSkillName(skill)} for ${getDisplayName(handle)}'s initiative.`,
		command,
		{ label: `Allow ${formatSkillName(skill)}` }
	);
	return void 0;
}
function getGroupKey({ handle, skill }) {
	if (isHeroHandle(handle)) return handle.id;
	const kind = handle.character?.id ?? normalizeName(getDisplayName(handle).replace(/\d/g, ""));
	return [kind, skill, ...getCreatureControllers(handle)].join(" ");
}
function describeInitiativeRequest({ handle, name }, context) {
	const skill = context.words.length ? parseSkill(context.words) : getInitiativeSkill(handle);
	return `roll ${formatSkillName(skill)} for ${name}'s initiative${describeRollOptions(context)}`;
}
function runInitiativeCommand(context) {
	const requestedSkill = context.words.length ? parseSkill(context.words) : void 0;
	const options = parseRollOptions(context);
	if (!readTurnOrder()) throw new UserInputError(BROKEN_TRACKER_TEXT);
	const entrants = [];
	const targets = resolveInitiativeHandles(context).map((handle) => ({ handle }));
	context.forEachTarget(targets, ({ handle }) => {
		const entrant = createEntrantOrRequest(context, handle, requestedSkill);
		if (!entrant) return;
		context.nonces.consumeForCreature(handle);
		if (context.flags.has("first") && hasRolledInitiative(handle) && findRow(handle))
			throw new TargetError(FIRST_ROLL_STANDS_TEXT);
		entrants.push(entrant);
	});
	const modifiers = entrants.map(({ handle, skill }) => readInitiativeModifier(handle, skill));
	context.continueAfter(Promise.allSettled(modifiers), (modifierResults) => {
		const results = [];
		const rollsByGroup = new Map();
		context.forEachSettled(entrants, modifierResults, (entrant, modifier) => {
			const groupKey = context.flags.has("group") ? getGroupKey(entrant) : entrant.handle.id;
			const roll = rollsByGroup.get(groupKey) ?? rollD20ForHandle(context.job, entrant.handle, modifier, options);
			rollsByGroup.set(groupKey, roll);
			results.push({ ...entrant, roll });
		});
		announceInitiative(context.job, addInitiativeToTracker(context.job, results));
	});
}
function runInitiativeCallCommand({ job }) {
	openTracker(job);
	callForInitiative(job);
	const rolledHandles = getTrackerHandles((key) => key in getTrackerState().initiativeRollIds);
	if (rolledHandles.length) sortTracker(job);
	const rolledHeroes = job.loadCreatures(rolledHandles.filter(isHeroHandle));
	const staleHandles = getTrackerHandles(isRowFromEarlierCombat);
	const hasVisibleStaleRow = staleHandles.some((handle) => !isCreatureHidden(handle));
	const privateNames = rolledHeroes.filter((hero) => !isPublicCreature(hero)).map(({ name }) => name);
	const publicNames = rolledHeroes.filter(isPublicCreature).map(({ name }) => name);
	const gmNote = renderExistingRowsNote(privateNames, {
		hasOldRows: staleHandles.length > 0 && !hasVisibleStaleRow
	});
	const publicNote = renderExistingRowsNote(publicNames, { hasOldRows: hasVisibleStaleRow });
	job.outbox.addPanel([PUBLIC_AUDIENCE], renderInitiativeCall(publicNote));
	if (gmNote.length) job.outbox.addLine([GM_AUDIENCE], "Initiative", gmNote);
}
function runRemoveOldRowsCommand({ job }) {
	const rows = readTurnOrder();
	if (!rows) throw new UserInputError(BROKEN_TRACKER_TEXT);
	const remainingRows = rows.filter(({ id }) => !isRowFromEarlierCombat(String(id)));
	if (remainingRows.length === rows.length)
		throw new UserInputError("There is no old row left to remove.");
	openTracker(job, remainingRows);
	if (getTrackerState().phase === "running") reportHeroesWithoutRows(job);
}

// src/commands/gameplay/initiative-commands.ts
var INITIATIVE_COMMANDS = [
	{
		name: "!hk init",
		isBasic: true,
		buttonExpiry: "combat",
		isOncePerCreature: true,
		usage: "[SKILL] [--group]",
		maxArgumentCount: 3,
		flags: [...D20_FLAGS, "group", "first"],
		requiredRole: "controller",
		describeRequest: describeInitiativeRequest,
		description: "Rolls initiative into the tracker. With --group, monsters of one kind share a roll",
		run: runInitiativeCommand
	},
	{
		name: "!hk init call",
		requiredRole: "GM",
		description: "Opens the tracker, and asks everyone to roll initiative, by a button or with Perception on their sheet",
		run: runInitiativeCallCommand
	},
	{
		name: "!hk init tidy",
		buttonExpiry: "combat",
		requiredRole: "GM",
		isButtonOnly: true,
		runAsRequest: (context) => sendGmRequest(context, "remove the old rows from the tracker.", "!hk init tidy"),
		description: "Removes from the tracker each creature's row that was not rolled in this fight",
		run: runRemoveOldRowsCommand
	},
	{
		name: "!hk init allow",
		buttonExpiry: "untilTimePasses",
		usage: "SKILL",
		maxArgumentCount: 3,
		requiredRole: "GM",
		description: "Lets the creature roll that skill for its next initiative",
		run: (context) => applyActionToTargets(context, { type: "allow", skill: parseSkill(context.words) })
	}
];

// src/commands/gameplay/rest.ts
function resolveGmRestTargets(context) {
	if (context.flags.has("ids") && !context.flags.has("party")) return resolveTargets(context);
	const handles = context.flags.has("party") ? [] : resolveNamedHandles(context);
	if (context.job.loadCreatures(handles).some(({ creature }) => isHero(creature)))
		return loadTargets(context, handles);
	const party = context.job.loadCreatures(getPlayerHandles()).filter(isPartyMember);
	if (!party.length)
		throw new UserInputError("There is no party: no player controls a hero. Select who rests.");
	return party;
}
function applyRest2(context, loaded, action) {
	const mayRepeatSheetRest = !action.long && !action.sources.includes("sheet") && loaded.creature.rest;
	const proposal = mayRepeatSheetRest && ignoreViolation(() => proposeAmendment(loaded, "up-at-one"));
	if (proposal) applyAmendment(loaded, proposal, context.undoGroupId);
	context.applyAction(loaded, action);
	if (!isRestPublic(loaded, loaded.initial.creature)) loaded.makeEventsPrivate();
}
function endCombatAndRest(context, targets, createAction) {
	beginNewEpoch();
	interruptCombat(context.job, context.undoGroupId);
	context.forEachTarget(targets, (loaded) => applyRest2(context, loaded, createAction(loaded)));
}
var parseRestLength = ({ words }) => parseChoice(words[0], "The rest", ["short", "long"]);
var isCoveredByOthersRequest = ({ creature: { rest } }, { long }) => !isCombatActive() && rest?.long === long && rest.sources.includes("request") && !rest.sources.includes("player");
function runGmRest(context, options) {
	const { long, hitDice } = options;
	const [requester] = context.flags.has("allow") ? resolveTargets(context) : [];
	if (requester && isCoveredByOthersRequest(requester, options))
		return applyRest2(context, requester, { type: "rest", long, hitDice, sources: ["player"] });
	endCombatAndRest(context, resolveGmRestTargets(context), ({ id }) => {
		if (!requester) return { type: "rest", long, hitDice, sources: ["gm"] };
		const isRequester = id === requester.id;
		const sources = isRequester ? ["request", "player"] : ["request"];
		return { type: "rest", long, hitDice: hitDice && isRequester, sources };
	});
}
function runPlayerRest(context, loaded, { long, hitDice }) {
	const restLength = long ? "long" : "short";
	const apparentCreature = getApparentCreature(loaded.creature);
	if (!canBenefitFromRest(apparentCreature, { long })) {
		const reasonText = isRollDue(apparentCreature) ? "a roll is due" : apparentCreature.condition.kind;
		throw new TargetError(`cannot take a ${restLength} rest (${reasonText}).`);
	}
	if (!isCombatActive())
		return applyRest2(context, loaded, { type: "rest", long, hitDice, sources: ["player"] });
	requestApproval(context, loaded, {
		actionText: `have ${loaded.name} take a ${restLength} rest${hitDice ? " with Hit Dice" : ""}`,
		gmOnlyText: "A fight is on. Allow ends it, and the whole party rests.",
		flags: ["--party"]
	});
}
function runRestCommand(context) {
	const options = {
		long: parseRestLength(context) === "long",
		hitDice: context.flags.has("hit-dice")
	};
	context.job.outbox.title = options.long ? "Long rest" : "Short rest";
	if (context.isFromGm) return runGmRest(context, options);
	if (context.flags.has("party")) throw new UserInputError("Only the GM can rest the party.");
	const targets = resolveTargets(context, ({ creature }) => isHero(creature));
	context.forEachTarget(targets, (loaded) => runPlayerRest(context, loaded, options));
}
function runAllowSheetRestCommand(context) {
	const long = parseRestLength(context) === "long";
	const targets = resolveTargets(context);
	endCombatAndRest(context, targets, () => ({
		type: "rest",
		long,
		hitDice: true,
		sources: ["sheet"]
	}));
	if (targets.every(({ events }) => !events.length))
		context.replyWithLine("Rest", "The fight is over. The rest has nothing to clear or mend.");
}

// src/commands/gameplay/time.ts
function runPassTimeCommand(context) {
	const seconds = parseDurationSeconds(context.words);
	const targets = context.job.loadManagedCreatures(
		(creature) => isHero(creature) || hasCondition(creature, "stable") || !!creature.allowedSkill
	);
	beginNewEpoch();
	context.forEachTarget(
		targets,
		(loaded) => context.applyAction(loaded, { type: "time", seconds })
	);
	interruptCombat(context.job, context.undoGroupId);
	if (targets.every(({ events }) => !events.length))
		context.replyWithLine("Time passes", `${formatDuration(seconds)}. Nobody is affected.`);
}
function runTurnCommand(context) {
	const targets = resolveTargets(
		context,
		({ creature }) => !hasCondition(getApparentCreature(creature), "up", "dead")
	);
	beginNewEpoch();
	context.forEachTarget(targets, (loaded) => {
		const wasInLastStand = hasCondition(loaded.creature, "last-stand");
		context.applyAction(loaded, { type: "end-turn" });
		if (wasInLastStand && !hasCondition(loaded.creature, "last-stand")) return;
		context.applyAction(loaded, { type: "start-turn", turnId: allocateId() });
		if (!context.flags.has("next")) context.applyAction(loaded, { type: "end-turn" });
		if (needsTurnsToResolve(loaded.creature) && !isInCombat(loaded.handle))
			loaded.addEvent({ type: "no-tracker", visibility: "gm" });
	});
	if (targets.every(({ events }) => !events.length))
		context.replyWithLine("Time passes", "One whole turn.");
}
function runTurnBackCommand(context) {
	if (!reinterpretMoveAsBack(context.job, parseIntegerFlag(context, "change") ?? 0))
		throw new UserInputError("The tracker has moved on since, and nothing was changed.");
	context.replyWithLine("Turn tracker", "That move now counts as Back.");
}

// src/commands/gameplay/rest-and-time-commands.ts
var REST_AND_TIME_COMMANDS = [
	{
		name: "!hk rest",
		buttonExpiry: "rest",
		usage: "short|long [--hit-dice] [--party]",
		maxArgumentCount: 1,
		flags: ["hit-dice", "party"],
		requiredRole: "controller",
		description: "A player's hero takes a rest. From the GM, the selected heroes rest, or else the whole party",
		run: runRestCommand
	},
	{
		name: "!hk rest seen",
		buttonExpiry: "sheetRest",
		usage: "short|long",
		maxArgumentCount: 1,
		requiredRole: "GM",
		isButtonOnly: true,
		description: "Ends the fight, and counts a rest that the hero took on the sheet during it",
		run: runAllowSheetRestCommand
	},
	{
		name: "!hk time",
		buttonExpiry: "lifeStage",
		usage: "30s|10m|2h",
		maxArgumentCount: 6,
		requiredRole: "GM",
		description: "Lets game time pass for everyone",
		run: runPassTimeCommand
	},
	{
		name: "!hk turn",
		buttonExpiry: "nextTurn",
		usage: "[--next]",
		flags: ["next"],
		requiredRole: "GM",
		describeRequest: ({ name }) => `play ${name}'s next turn`,
		description: "Plays one whole turn of the selected creature, without the tracker. With --next, does what the Next turn button does",
		run: runTurnCommand
	},
	{
		name: "!hk turn back",
		flags: ["change"],
		requiredRole: "GM",
		isButtonOnly: true,
		description: "Counts the last move of the tracker as Back, where Next and Back look alike",
		run: runTurnBackCommand
	},
	{
		name: "!hk hit-dice",
		buttonExpiry: "untilTimePasses",
		requiredRole: "controller",
		isButtonOnly: true,
		describeRequest: ({ name }) => `count ${name}'s Hit Dice as spent`,
		description: "Counts Hit Dice as spent in the short rest just called",
		run: (context) => applyActionToTargets(
			context,
			{ type: "hit-dice" },
			({ creature }) => isAwaitingHitDice(creature)
		)
	}
];

// src/commands/gameplay/shield.ts
var MAX_TOOL_NAME_LENGTH = 60;
var hasShield = ({ creature }) => !!creature.shield;
function refuseMissingShield(context, loaded) {
	const remedy = context.isFromGm ? renderButtonRow(renderGiveShieldButtons(loaded)) : "Equip one on the sheet first.";
	context.refuse([`${loaded.name} is not wielding a shield. `, remedy]);
}
function findDuplicateHit({ historyWindow }, damage, { resist }) {
	const matchesDamage = ({ action }) => action.amount === damage || resist && action.amount === Math.floor(damage / 2) || !!action.isLowerBound && action.amount < damage;
	const isRecent = (hit) => !historyWindow.findExpiryReason(hit) || hit === getLast(historyWindow.hits);
	return getLast(
		historyWindow.hits.filter((hit) => !hit.action.block && isRecent(hit) && matchesDamage(hit))
	);
}
function blockNewHit(context, loaded, damage) {
	requireHp(loaded);
	const { handle, creature, gear, name } = loaded;
	const resist = context.flags.has("resist");
	const forced = context.flags.has("force");
	const duplicateHit = context.flags.has("new") ? void 0 : findDuplicateHit(loaded, damage, { resist });
	if (duplicateHit) {
		return context.replyWithoutActing("Which hit?", [
			`${name} has taken a hit of ${duplicateHit.action.amount}. Is this the same one?`,
			renderButtonRow(
				renderButton(
					"The same hit",
					createFollowUpCommand(context, `--hit ${duplicateHit.id}`, formatTargetFlag(loaded)),
					{ isPrimary: true }
				),
				renderButton(
					"A new hit",
					createFollowUpCommand(context, "--new", formatTargetFlag(loaded))
				)
			)
		]);
	}
	const spendsReaction = isInCombat(handle);
	const overridableViolation = forced ? void 0 : findBlockViolation(creature, gear, { requiresReaction: spendsReaction });
	const block = { resist, forced, spendsReaction };
	if (!overridableViolation)
		return context.applyAction(loaded, { type: "damage", amount: damage, block });
	requestRuleOverride(context, loaded, {
		actionText: `block${resist ? " and resist" : ""} a new hit of ${damage} on ${name}`,
		reasonText: `${name} ${describeViolation(overridableViolation)}`,
		flags: ["--force"]
	});
}
function findHitBeforeTempHpCleared({ historyWindow }) {
	const hit = getLast(historyWindow.hits);
	const clearsTempHp = ({ action }) => action.type === "sync-values" && action.tempHp === 0;
	if (!hit || hit.action.block) return void 0;
	return historyWindow.getEntriesAfter(hit).some(clearsTempHp) ? hit : void 0;
}
function blockRecordedHit(context, loaded, damage) {
	const ambiguousHit = !context.flags.has("hit") && findHitBeforeTempHpCleared(loaded);
	if (ambiguousHit)
		return context.replyWithoutActing(
			"Which hit?",
			renderEarlierHitPrompt(createCreatureView(loaded), ambiguousHit)
		);
	const amendmentId = context.flags.has("resist") ? "resisted" : "block";
	amendOrRequest(context, loaded, amendmentId, { damage, forced: context.flags.has("force") });
}
function requireValidBlockFlags(context, damage) {
	if (context.flags.has("force") && !context.isFromGm)
		throw new UserInputError("Only the GM can use --force.");
	const flagNeedingDamage = ["resist", "new"].find((flag) => context.flags.has(flag));
	if (flagNeedingDamage && damage === void 0)
		throw new UserInputError(
			`--${flagNeedingDamage} needs the damage, before any resistance: !shieldblock 12 --${flagNeedingDamage}.`
		);
}
var canBlockRecordedHit = ({ creature, historyWindow }) => !!creature.shield && historyWindow.hits.some((hit) => !hit.action.block && !historyWindow.findExpiryReason(hit));
function getBlockTargetFilter(context, damage) {
	if (damage === void 0) return canBlockRecordedHit;
	return context.isFromGm ? void 0 : hasShield;
}
function runShieldBlockCommand(context) {
	const damage = context.words.length ? parseAmount(context.words[0], "Damage") : void 0;
	requireValidBlockFlags(context, damage);
	const targets = resolveAmendmentTargets(context, getBlockTargetFilter(context, damage));
	const isRecordedHit = damage === void 0 || context.flags.has("hit");
	context.forEachTarget(targets, (loaded) => {
		const hadShield = isRecordedHit && loaded.historyWindow.hits.some(({ before }) => before.shield);
		if (!hasShield(loaded) && !hadShield) refuseMissingShield(context, loaded);
		else if (isRecordedHit) blockRecordedHit(context, loaded, damage);
		else blockNewHit(context, loaded, damage);
	});
}
function runEquipCommand(context) {
	const materialText = context.words[0]?.replace(/^wooden$/i, "wood").replace(/^steel$/i, "metal");
	const material = parseChoice(materialText, "The shield", ["wood", "metal", "other"]);
	const tool = context.flags.get("tool");
	if (tool === "") throw new UserInputError("--tool needs a name, such as leatherworker's tools.");
	const dr = parseIntegerFlag(context, "dr", 0, INPUT_LIMITS.amount);
	const hp = parseIntegerFlag(context, "hp", 1, INPUT_LIMITS.amount);
	applyActionToTargets(context, {
		type: "equip",
		shield: createShield(GM_SHIELD_ITEM_ID, material, {
			dr,
			hp,
			tool: tool?.slice(0, MAX_TOOL_NAME_LENGTH)
		})
	});
}
function runShowShieldCommand(context) {
	for (const loaded of resolveTargets(context, hasShield)) {
		const { shield } = loaded.creature;
		const restRepairResult = (shield && findShieldRepairViolation(loaded, shield)) ?? getRestRepairHp(loaded.handle.sheet.bonuses.getProficiencyBonus());
		context.reply(
			renderShieldPanel(createCreatureView(loaded), restRepairResult, { isGm: context.isFromGm })
		);
	}
}

// src/commands/gameplay/shield-commands.ts
var SHIELD_COMMANDS = [
	{
		name: "!shieldblock",
		isBasic: true,
		usage: "[DAMAGE] [--resist] [--new] [--force]",
		maxArgumentCount: 1,
		flags: ["resist", "new", "force", "hit"],
		requiredRole: "controller",
		description: "Blocks the latest hit. With DAMAGE, deals a new hit and blocks it. If a hit of that size was just typed, asks which you mean",
		run: runShieldBlockCommand
	},
	{
		name: "!hk shield",
		buttonExpiry: "never",
		requiredRole: "controller",
		description: "Shows the shield's numbers and what mends it, with Repair and Mute offers",
		run: runShowShieldCommand
	},
	{
		name: "!shieldblock mute",
		buttonExpiry: "never",
		requiredRole: "controller",
		isButtonOnly: true,
		description: "Stops the offers to block for this character, or starts them again",
		run: (context) => applyActionToTargets(context, { type: "mute-offers" })
	},
	{
		name: "!shieldblock repair whole",
		buttonExpiry: "shield",
		requiredRole: "GM",
		describeRequest: ({ name }) => `have ${name}'s shield repaired`,
		description: "Makes the shield whole, as a smith or Mending does",
		run: (context) => applyActionToTargets(context, { type: "repair-whole" })
	},
	{
		name: "!shieldblock equip",
		buttonExpiry: "shield",
		usage: "wood|metal|other [--dr N] [--hp N] [--tool NAME]",
		maxArgumentCount: 1,
		flags: ["dr", "hp", "tool"],
		requiredRole: "GM",
		description: "Sets the numbers of the shield in hand, or gives a new one",
		run: runEquipCommand
	},
	{
		name: "!shieldblock unequip",
		requiredRole: "GM",
		description: "Takes the shield away",
		run: (context) => applyActionToTargets(context, { type: "equip", shield: null })
	},
	{
		name: "!shieldblock repair",
		requiredRole: "GM",
		description: "Mends the shield as much as one rest would, even without the tools",
		run: (context) => applyActionToTargets(context, { type: "repair" })
	}
];

// src/commands/registry.ts
var COMMAND_GROUPS = [
	{ title: "At 0 HP", commands: DEATH_COMMANDS },
	{ title: "Shield block", rule: "shield-block", commands: SHIELD_COMMANDS },
	{ title: "Initiative", rule: "initiative", commands: INITIATIVE_COMMANDS },
	{ title: "Putting things right", commands: CORRECTION_COMMANDS },
	{ title: "Hit points", commands: HIT_POINT_COMMANDS },
	{ title: "Rests and time", commands: REST_AND_TIME_COMMANDS },
	{ title: "The game", commands: createAdminCommands(() => COMMAND_GROUPS) }
];

// src/commands/core/command-context.ts
var MAX_ERROR_TEXT_LENGTH = 600;
var truncateErrorText = (text) => text.replace(/(\S{60})\S+/g, "$1...").slice(0, MAX_ERROR_TEXT_LENGTH);
var CommandContext = class {
	constructor(job, playerId, input, command, words) {
		this.job = job;
		this.playerId = playerId;
		this.input = input;
		this.command = command;
		this.words = words;
		this.isFromGm = isGm(this.playerId);
		/** The ids from `--ids`, or else those of the selected tokens. */
		this.targetIds = this.input.targetIds;
		this.flags = this.input.flags;
		/** The message that started the command. After Allow, its author is not `playerId`. */
		this.message = this.input.message;
		this.nonces = new ButtonNonces(this.input.nonces);
	}
	get hasExplicitTargets() {
		return this.targetIds.length > 0 || this.flags.has("ids");
	}
	/** Whether the command started from a card's button, not from typed text or a menu's button. */
	get isFromCard() {
		return this.flags.has("button");
	}
	/** Shared by all the command's actions, so one Undo reverts them. Allocated on first read. */
	get undoGroupId() {
		return this.allocatedUndoGroupId ?? (this.allocatedUndoGroupId = allocateId());
	}
	/** Runs `task`. A `UserInputError` is reported to the sender, and `CommandAborted` is ignored. */
	catchInputErrors(task) {
		try {
			task();
		} catch (error) {
			if (error instanceof CommandAborted) return;
			if (!(error instanceof UserInputError)) throw error;
			this.refuse(truncateErrorText(error.message));
		}
	}
	/** Runs `task` in a later job, once `promise` resolves. Loaded creatures are stale by then. */
	continueAfter(promise, task) {
		continueJobAfter(this.job, promise, (job, value) => {
			this.job = job;
			this.allocatedUndoGroupId = void 0;
			this.catchInputErrors(() => task(value));
		});
	}
	/** Like `forEachTarget`, with `results[i]` for `items[i]`. A rejection is that item's error. */
	forEachSettled(items, results, task) {
		this.forEachTarget(items, (item) => {
			const result = results[items.indexOf(item)];
			if (result.status === "rejected") throw result.reason;
			task(item, result.value);
		});
	}
	reply(content) {
		this.job.outbox.addPanel([getAudienceOfPlayer(this.playerId)], content);
	}
	replyWithLine(title, content) {
		this.job.outbox.addLine([getAudienceOfPlayer(this.playerId)], title, content);
	}
	/** Replies and releases the nonces, so a clicked button still works. */
	replyWithoutActing(title, content) {
		this.nonces.release(this.command.name);
		this.replyWithLine(title, content);
	}
	refuse(content) {
		this.replyWithoutActing("Not done", content);
	}
	/**
	 * Runs `task` for each item. A `RuleViolationError` or `TargetError` is reported to the sender,
	 * and the iteration continues. Returns the items for which `task` did not throw.
	 */
	forEachTarget(items, task) {
		return items.filter((item) => {
			try {
				task(item);
				return true;
			} catch (error) {
				if (!(error instanceof RuleViolationError || error instanceof TargetError)) throw error;
				const reasonText = error instanceof RuleViolationError ? describeViolation(error.violation) : error.message;
				this.nonces.release(item.handle.id);
				this.refuse(`${getDisplayName(item.handle)} ${reasonText}`);
				return false;
			}
		});
	}
	applyAction(loaded, action) {
		loaded.applyAction(action, this.undoGroupId);
	}
};

// src/commands/core/dispatch.ts
var COMMAND_PREFIX_PATTERN = /^\s*!(hk|hardknocks|deathsave|shieldblock)(\s|$)/i;
var COMMON_FLAGS = ["ids", "button", "allow", "pick"];
var COMMANDS = COMMAND_GROUPS.flatMap(({ commands }) => commands);
var isOwnCommand = ({ type, content }) => type === "api" && COMMAND_PREFIX_PATTERN.test(content);
var countNameWords = ({ name }) => name.split(" ").length;
function matchCommand(words) {
	const matches = COMMANDS.filter(
		({ name }) => name.split(" ").every((word, index) => normalizeName(word) === normalizeCommandWord(words[index]))
	);
	return matches.reduce(
		(longest, command) => countNameWords(command) > countNameWords(longest) ? command : longest
	);
}
function getArgumentWords(command, words) {
	const argumentWords = words.slice(countNameWords(command));
	const isMenuAlias = command.name === "!hk" && normalizeCommandWord(argumentWords[0]) === "menu";
	return isMenuAlias ? argumentWords.slice(1) : argumentWords;
}
function getSubcommandNames({ name }) {
	const subcommands = COMMANDS.filter(
		(command) => command.name.startsWith(`${name} `) && !command.isButtonOnly
	);
	return [...new Set(subcommands.map((command) => command.name.split(" ")[1]))];
}
function requireKnownSubcommand({ command, words }) {
	const { name, flags = [], maxArgumentCount = 0 } = command;
	const [firstWord] = words;
	if (!firstWord || name.includes(" ")) return;
	const isNumber = toNumber(firstWord) !== void 0;
	const acceptsNumber = maxArgumentCount > 0;
	if (isNumber && acceptsNumber) return;
	if (isNumber && flags.includes("roll"))
		throw new UserInputError(`To give the face of a real die, type ${name} --roll ${firstWord}.`);
	const subcommandList = getSubcommandNames(command).join(", ");
	throw new UserInputError(
		`"${firstWord}" is no ${acceptsNumber ? "number, and no " : ""}command of ${name}. It has: ${subcommandList}. See !hk help.`
	);
}
function findUnexpectedFlag({ command, flags }) {
	const acceptedFlags = [...COMMON_FLAGS, ...command.flags ?? []];
	const unexpectedFlag = [...flags.keys()].find((flag) => !acceptedFlags.includes(flag));
	return unexpectedFlag && `--${unexpectedFlag}`;
}
function requireRuleEnabled(command) {
	const { rule } = COMMAND_GROUPS.find(({ commands }) => commands.includes(command));
	if (rule && getSettings()[rule] === "off") {
		throw new UserInputError(`That rule is off. The GM turns it on with !hk config ${rule} on.`);
	}
}
function requireNoExtraArguments(context) {
	const { command, words } = context;
	const extraArgument = findUnexpectedFlag(context) ?? words[command.maxArgumentCount ?? 0];
	if (extraArgument)
		throw new UserInputError(`"${extraArgument}" does not belong in ${formatUsage(command)}.`);
}
function executeCommand(context) {
	const { command } = context;
	if (!findUnexpectedFlag(context)) requireKnownSubcommand(context);
	const isPermitted = command.requiredRole !== "GM" || context.isFromGm;
	const refusalText = `Only the GM can use ${command.name}.`;
	if (!isPermitted && !context.isFromCard) throw new UserInputError(refusalText);
	requireRuleEnabled(command);
	requireNoExtraArguments(context);
	consumeButtonNonces(context);
	if (isPermitted) command.run(context);
	else if (command.runAsRequest) command.runAsRequest(context);
	else requestOrRefuse(context, resolveNamedHandles(context), refusalText);
}
function createCommandContext(job, message) {
	const input = resolveCommandInput(message);
	const command = matchCommand(input.words);
	const argumentWords = getArgumentWords(command, input.words);
	return new CommandContext(job, message.playerid, input, command, argumentWords);
}
function dispatchCommand(message) {
	enqueueJobWithOwnOutbox((job) => {
		const fallbackContext = createCommandContext(job, { ...message, content: "!hk" });
		fallbackContext.catchInputErrors(() => {
			const context = createCommandContext(job, message);
			context.catchInputErrors(() => executeCommand(context));
		});
	});
}

// src/sheets/rolls/inline.ts
var MAX_EXPRESSION_LENGTH = 500;
function parseDigitalDice(expression) {
	const [, formula, faces] = /\[([^[\]]*)\] = \(([^()]*)\)/.exec(expression.slice(0, MAX_EXPRESSION_LENGTH)) ?? [];
	if (!formula || !faces) return void 0;
	const plainFormula = formula.replace(/(ro?|min)[<>=]*\d+/g, "");
	const maximizedTotal = toHp(Math.floor(evaluateDiceExpression(plainFormula, rollHighestFace)));
	const face = Number(/\d+/.exec(faces.replace(/~[^~]*~/g, ""))?.[0]);
	const isD20 = /^[^d]*d20(?!\d)/.test(plainFormula) && face >= 1 && face <= 20;
	const modifierSum = toHp(Math.floor(evaluateDiceExpression(plainFormula, () => 0))) ?? 0;
	return {
		natural: isD20 ? face : void 0,
		maximizedTotal,
		maximizedDiceSum: (maximizedTotal ?? 0) - modifierSum
	};
}
function parseInlineRoll(roll) {
	const total = toNumber(roll?.results?.total);
	if (!roll || total === void 0) return void 0;
	const { expression = "", results } = roll;
	const digitalReading = parseDigitalDice(expression);
	if (digitalReading) return { total, ...digitalReading };
	return {
		total,
		natural: getNaturalD20(results),
		maximizedTotal: getMaximizedTotal(results),
		maximizedDiceSum: getMaximizedDiceSum(results),
		getExtraDice: () => getExtraDice(results)
	};
}
function getReferencedRolls({ inlinerolls = [] }, text = "") {
	const indexes = new Set([...text.matchAll(/\$\[\[(\d+)\]\]/g)].map(([, index]) => Number(index)));
	return [...indexes].flatMap((index) => parseInlineRoll(inlinerolls[index]) ?? []);
}

// src/rules/last-stand/damage-totals.ts
function getPartKind(type) {
	if (/^temp(orary)?(hp|hitpoints)$/.test(normalizeName(type))) return "temp-hp";
	return /\bheal(ing)?\b/i.test(type) ? "healing" : "damage";
}
function sumByType(parts, getAmount) {
	const amounts = new Map();
	for (const part of parts) {
		const key = normalizeName(part.type);
		const { type, amount } = amounts.get(key) ?? { type: part.type, amount: 0 };
		amounts.set(key, { type, amount: amount + getAmount(part) });
	}
	return [...amounts.values()];
}
function getDamageTotals(parts) {
	const selectParts = (kind) => parts.filter(({ type }) => getPartKind(type) === kind);
	const sumParts = (kind) => selectParts(kind).length ? sum(selectParts(kind).map(({ total }) => total)) : void 0;
	const damageParts = selectParts("damage");
	return {
		damage: sumByType(damageParts, ({ total }) => total),
		criticalDamage: sumByType(damageParts, ({ total, criticalBonus }) => total + criticalBonus),
		healing: sumParts("healing"),
		tempHp: sumParts("temp-hp")
	};
}

// src/sheets/rolls/template-damage.ts
var SHEET_DAMAGE_FIELDS = [
	{ name: "dmg1", typeName: "dmg1type", criticalName: "crit1" },
	{ name: "dmg2", typeName: "dmg2type", criticalName: "crit2" },
	{ name: "hldmg", typeName: "dmg1type", criticalName: "hldmgcrit" },
	{ name: "globaldamage", typeName: "globaldamagetype", criticalName: "globaldamagecrit" }
];
var DAMAGE_SUFFIX_PATTERN = /(^| )damage( \(\d+\))?$/i;
var isNamedDamageField = (name) => DAMAGE_SUFFIX_PATTERN.test(name) || getPartKind(name) !== "damage";
function isDamageField({ message }, name) {
	return SHEET_DAMAGE_FIELDS.some((field) => name === field.name || name === field.criticalName) || message.rolltemplate === "default" && isNamedDamageField(name);
}
var hasDigitalDice = ({ inlinerolls = [] }) => inlinerolls.some(({ expression }) => expression?.includes("] = ("));
var sumMaximizedTotals = (rolls) => sum(rolls.map(({ maximizedTotal, total }) => maximizedTotal ?? total));
function maximizeText(message, text, type) {
	const rolls = getReferencedRolls(message, text);
	return {
		type: type.trim(),
		total: toHp(text) ?? sumMaximizedTotals(rolls),
		criticalBonus: sum(rolls.map(({ maximizedDiceSum }) => maximizedDiceSum))
	};
}
function splitByType(message, text, typeText) {
	const types = typeText.split(/[|/]/).map((type) => type.trim());
	const texts = text.split("|");
	if (texts.length === types.length)
		return texts.map((segment, index) => maximizeText(message, segment, types[index]));
	const wholePart = maximizeText(message, text, typeText);
	const results = message.inlinerolls?.[Number(/\$\[\[(\d+)\]\]/.exec(text)?.[1])]?.results;
	const segments = results ? splitAtLabels(results) : [];
	const hasOneSegmentPerType = segments.length === types.length && sum(segments.map(({ total }) => total)) === wholePart.total;
	return hasOneSegmentPerType ? segments.map((segment, index) => ({ ...segment, type: types[index] })) : [wholePart];
}
function isFieldIgnored({ fields }, name) {
	if (name === "dmg2") return fields.has("dmg1flag") && !fields.has("dmg2flag");
	return name === "hldmg" && !!fields.get(name)?.endsWith("Level");
}
function maximizeSheetFields(template, criticalDice) {
	const { message, fields } = template;
	return SHEET_DAMAGE_FIELDS.flatMap(({ name, typeName, criticalName }) => {
		const text = fields.get(name);
		if (!text || isFieldIgnored(template, name)) return [];
		const parts = splitByType(message, text, fields.get(typeName) ?? "");
		const criticalRolls = getReferencedRolls(message, fields.get(criticalName));
		const criticalBonus = sumMaximizedTotals(criticalRolls) || criticalDice[name];
		if (!criticalBonus) return parts;
		if (parts.length === 1) return [{ ...parts[0], criticalBonus }];
		const surplus = Math.max(0, criticalBonus - sum(parts.map((part) => part.criticalBonus)));
		return [...parts, { type: fields.get("dmg1type") ?? "", total: 0, criticalBonus: surplus }];
	});
}
function maximizeNamedFields({ message, fields }) {
	if (message.rolltemplate !== "default") return [];
	return [...fields].filter(([name]) => isNamedDamageField(name)).map(([name, text]) => maximizeText(message, text, name));
}
function removeRedundantParts(message, parts) {
	const rolledParts = parts.filter(
		({ type, criticalBonus }) => criticalBonus || !type.startsWith("Total ")
	);
	const ordinaryParts = rolledParts.filter(({ type }) => !/\bcrit(ical)?\b/i.test(type));
	return ordinaryParts.length || hasDigitalDice(message) ? ordinaryParts : rolledParts;
}
function maximizeTemplateDamage(template, criticalDice) {
	const parts = [...maximizeSheetFields(template, criticalDice), ...maximizeNamedFields(template)];
	return removeRedundantParts(template.message, parts).filter(({ total, criticalBonus }) => total || criticalBonus).map((part) => ({ ...part, type: part.type.replace(DAMAGE_SUFFIX_PATTERN, "") }));
}

// src/sheets/rolls/template.ts
var MODIFIER_FIELDS = ["global", "globalattack"];
var KNOWN_FIELDS = ["r1", "r2", "mod", "savedc", "initiative", ...MODIFIER_FIELDS];
var MAX_HEADING_LENGTH = 200;
var TITLE_AND_NAME_PATTERN = /^(.+) \(((?:[^()]|\([^()]*\))+)\)$/;
var COUNTED_ROLL_PATTERN = /\{\$\[\[\d+\]\]/g;
function parseFields(content) {
	const fields = new Map();
	for (const segment of content.split("{{").slice(1)) {
		const equalsIndex = segment.indexOf("=");
		const endIndex = segment.lastIndexOf("}}");
		if (equalsIndex <= 0 || endIndex <= equalsIndex) continue;
		const name = segment.slice(0, equalsIndex).trim();
		fields.set(name, segment.slice(equalsIndex + 1, endIndex).trim());
	}
	return fields;
}
function findTitleField(fields) {
	const [title, value] = [...fields].find(([name]) => parseRollKind(name)) ?? [...fields].find(([, text]) => text.match(COUNTED_ROLL_PATTERN)) ?? [];
	if (!title || !value) return void 0;
	return { title, rollReferences: value.match(COUNTED_ROLL_PATTERN)?.join() ?? value };
}
function parseTitleAndName({ message, fields, titleField }) {
	if (titleField || message.rolltemplate !== "default" || !hasDigitalDice(message)) return {};
	const heading = fields.get("name")?.slice(0, MAX_HEADING_LENGTH) ?? "";
	const [, title, name] = TITLE_AND_NAME_PATTERN.exec(heading) ?? [];
	return { title, name };
}
function getCharacterName({ message, fields }) {
	const unenclosedName = message.content.split("charname=", 2)[1]?.split("{{", 1)[0]?.trim();
	return fields.get("charname") ?? unenclosedName ?? fields.get("name");
}
function getFieldRolls({ message, fields }, fieldNames) {
	return fieldNames.flatMap((name) => getReferencedRolls(message, fields.get(name)));
}
function getD20Pair({ message, fields, titleField }) {
	if (titleField) {
		const [first2, second2] = getReferencedRolls(message, titleField.rollReferences);
		return { first: first2, second: second2 };
	}
	const [first] = getReferencedRolls(message, fields.get("r1"));
	const [second] = getReferencedRolls(message, fields.get("r2"));
	return { first, second };
}
function getRollMode(fields) {
	if (fields.has("advantage")) return "advantage";
	return fields.has("disadvantage") ? "disadvantage" : void 0;
}
function selectCountedRoll({ first, second }, mode) {
	if (!first || !second?.natural) return first;
	if (mode === "advantage" && second.total > first.total) return second;
	if (mode === "disadvantage" && second.total < first.total) return second;
	return first;
}
function parseD20Result(template, pair) {
	const mode = getRollMode(template.fields);
	const countedRoll = selectCountedRoll(pair, mode);
	const secondFace = template.fields.has("normal") ? void 0 : pair.second?.natural;
	const globalBonus = sum(getFieldRolls(template, ["global"]).map(({ total }) => total));
	return {
		natural: countedRoll?.natural,
		unusedFace: mode ? void 0 : secondFace,
		d20s: {
			sheetFaces: [pair.first?.natural, secondFace].filter((face) => face !== void 0),
			advantage: mode === "advantage",
			disadvantage: mode === "disadvantage"
		},
		total: countedRoll && countedRoll.total + globalBonus,
		getExtraDice: countedRoll?.getExtraDice
	};
}
function maximizeOtherRolls(template) {
	const { message, fields, titleField } = template;
	return [...fields].flatMap(([name, value]) => {
		if (KNOWN_FIELDS.includes(name) || isDamageField(template, name) || name === titleField?.title)
			return [];
		const label = message.rolltemplate === "default" ? name : "Roll";
		return getReferencedRolls(message, value).flatMap(
			({ maximizedTotal }) => maximizedTotal === void 0 ? [] : { label, total: maximizedTotal }
		);
	});
}
function maximizeTemplate(template, { first }, criticalDice = {}) {
	const modifierRolls = getFieldRolls(template, MODIFIER_FIELDS);
	return {
		roll: first?.maximizedTotal === void 0 ? void 0 : sumMaximizedTotals([first, ...modifierRolls]),
		damageParts: maximizeTemplateDamage(template, criticalDice),
		others: maximizeOtherRolls(template)
	};
}
function hasVisibleDc(fields) {
	const hasSaveDc = fields.has("save") && !!fields.get("savedc");
	return hasSaveDc || containsDc(fields.get("description") ?? "");
}
function isAttackTemplate(template) {
	const { message, fields, titleField } = template;
	if (titleField && !parseRollKind(titleField.title))
		return fields.has("Roll Damages") || [...fields.keys()].some((name) => isDamageField(template, name));
	return /atk|npcaction/.test(message.rolltemplate ?? "") || !!fields.get("rname")?.includes("](!beyond20-");
}
function parseRollTemplate(message) {
	const { content, rolltemplate = "" } = message;
	const fields = parseFields(content);
	const titleField = rolltemplate === "default" ? findTitleField(fields) : void 0;
	const template = { message, fields, titleField };
	const pair = getD20Pair(template);
	const heading = parseTitleAndName(template);
	const rollName = titleField?.title ?? heading.title ?? fields.get("rname") ?? "";
	const title = rollName.split(/\]\([~!]/)[0];
	const isAttack = isAttackTemplate(template) && pair.first?.maximizedTotal !== void 0;
	return {
		kind: isAttack ? "attack" : parseRollKind(rollName),
		title,
		attackKey: normalizeName(title),
		characterName: heading.name ?? getCharacterName(template),
		...parseD20Result(template, pair),
		statesDc: hasVisibleDc(fields),
		getMaximizedTotals: (criticalDice) => maximizeTemplate(template, pair, criticalDice)
	};
}

// src/sheets/rolls/parse.ts
var getPlainRolls = ({ type, content, inlinerolls = [] }) => type.endsWith("rollresult") ? [{ results: parseJson(content) }] : inlinerolls;
function parsePlainRolls(message) {
	const rolls = message.type.endsWith("rollresult") ? getPlainRolls(message).map(parseInlineRoll) : getReferencedRolls(message, message.content);
	const others = rolls.flatMap(
		(roll) => roll?.maximizedTotal === void 0 ? [] : {
			label: "Roll",
			total: roll.maximizedTotal,
			criticalBonus: roll.natural ? void 0 : roll.maximizedDiceSum
		}
	);
	return others.length ? { statesDc: false, getMaximizedTotals: () => ({ others }) } : void 0;
}
function parseChatRoll(message) {
	const [sheetRoll] = SHEET_KINDS.flatMap((kind) => kind.parseRoll?.(message) ?? []);
	const roll = sheetRoll ?? (message.rolltemplate ? parseRollTemplate(message) : parsePlainRolls(message));
	return roll && { ...roll, message, characterId: roll.characterId ?? message.rolledByCharacterId };
}
var parseD20Rolls = (message) => getPlainRolls(message).flatMap((roll) => parseInlineRoll(roll) ?? []).filter(({ natural }) => natural !== void 0);
function parseFirstD20(inlineRoll) {
	const roll = toD20Roll(parseInlineRoll(inlineRoll) ?? {});
	if (!roll) return void 0;
	const [, ...extraFaces] = getKeptD20Faces(inlineRoll.results);
	return extraFaces.length ? { ...roll, bonus: roll.bonus - sum(extraFaces), unusedFace: extraFaces[0] } : roll;
}
function parseUnnamedD20(message, parsedRoll) {
	const templateRoll = parsedRoll && toD20Roll(parsedRoll);
	if (templateRoll) return { ...templateRoll, source: "chat" };
	const [first, second] = getPlainRolls(message).flatMap((roll) => parseFirstD20(roll) ?? []);
	return first && { ...second && { unusedFace: second.natural }, ...first, source: "chat" };
}

// src/events/last-stand-rolls.ts
var MAX_RECORDED_ATTACK_COUNT = 20;
var MAX_ATTACK_KEY_LENGTH = 200;
function recordCriticalAttack({ id, sheet }, attackKey, { damage }) {
	const attackKeys = new Set([...getSheetWriteRecord(id).criticalAttackKeys, attackKey]);
	if (!damage.length && sheet.isMonster()) attackKeys.add("");
	updateSheetWriteRecord(id, {
		criticalAttackKeys: [...attackKeys].slice(-MAX_RECORDED_ATTACK_COUNT)
	});
}
function mayAddToAttack({ statesDc, title = "" }, { healing }) {
	return healing === void 0 && (!statesDc || /smite/i.test(title));
}
function maximizeRoll(handle, roll) {
	const attackKey = (roll.attackKey ?? "").slice(0, MAX_ATTACK_KEY_LENGTH);
	const { criticalAttackKeys } = getSheetWriteRecord(handle.id);
	const isAttack = roll.kind === "attack";
	const followsAttack = !isAttack && criticalAttackKeys.includes(attackKey);
	const criticalDice = followsAttack ? handle.sheet.bonuses.getCriticalDice?.(attackKey) : void 0;
	const { roll: d20Total, damageParts = [], others } = roll.getMaximizedTotals(criticalDice);
	const totals = getDamageTotals(damageParts);
	if (isAttack) recordCriticalAttack(handle, attackKey, totals);
	const isCritical = isAttack || followsAttack && totals.damage.length > 0;
	const mayBeCritical = criticalAttackKeys.length > 0 && mayAddToAttack(roll, totals);
	const result = {
		...totals,
		isAttack,
		critical: isCritical ? "certain" : mayBeCritical ? "possible" : "none",
		isRollerAssumed: !roll.characterId && !roll.characterName,
		roll: d20Total,
		others,
		statesDc: roll.statesDc
	};
	return hasMaximizedTotal(result) || result.statesDc ? result : void 0;
}
function replyToLastStandRoll(job, roll) {
	const isSave = roll.kind === "save" || roll.kind === "constitution-save";
	const handle = isSave ? findRollerWithCondition(roll, "last-stand", "spent", "fading") : findRollerWithCondition(roll, "last-stand");
	const loaded = handle && job.loadCreature(handle);
	if (!handle || !loaded) return;
	const name = isPublicCreature(loaded) ? loaded.name : "A creature";
	const maximizedRoll = hasCondition(loaded.creature, "last-stand") && maximizeRoll(handle, roll);
	if (maximizedRoll) {
		const panel = renderMaximizedRollPanel(name, maximizedRoll);
		job.outbox.addPanel(getRollAudience(roll, handle), panel);
	} else if (isSave && hasCondition(loaded.creature, "spent", "fading")) {
		job.outbox.addPanel(getRollAudience(roll, handle), renderFailedSavePanel(name));
	}
}

// src/events/sheet-initiative.ts
var ROW_TIMEOUT_MS = 5e3;
var NO_D20_TEXT = "rolled initiative, but the roll shows no d20. Type !hk init.";
var pendingInitiatives = new Set();
function applyInitiativeModifier(initialJob, roll, entrant, skillOrModifier, handleResult = noop) {
	const { handle } = entrant;
	const { natural } = roll;
	if (handle.sheet.isUnreadable) return initialJob.warnOfSandbox();
	if (natural === void 0) return reportRollNotCounted(initialJob, roll, handle, NO_D20_TEXT);
	continueJobAfter(
		initialJob,
		Promise.allSettled([readInitiativeModifier(handle, skillOrModifier)]),
		(job, [modifier]) => {
			if (modifier.status === "rejected") {
				if (!(modifier.reason instanceof RuleViolationError)) throw modifier.reason;
				return reportRollNotCounted(
					job,
					roll,
					handle,
					describeViolation(modifier.reason.violation)
				);
			}
			const die = { face: natural, source: roll.isMacro ? "chat" : "sheet" };
			const rollOptions = roll.kind === "initiative" ? { die } : roll.d20s ?? { sheetFaces: [natural] };
			const extraDice = roll.kind === "initiative" ? roll.getExtraDice?.() ?? [] : [];
			const fullModifier = withExtraDice(modifier.value, extraDice);
			const d20Roll = rollD20ForHandle(job, handle, fullModifier, rollOptions);
			const result = { ...entrant, roll: markIfWhispered(roll, handle, d20Roll) };
			handleResult(result);
			const sheetTotal = roll.kind === "initiative" ? roll.total : void 0;
			announceInitiative(job, addInitiativeToTracker(job, [result], sheetTotal));
		}
	);
}
function findRowToken({ characters, roll }) {
	return (readTurnOrder() ?? []).filter((row) => !isCustomRow(row) && isRowFromSheetRoll(row, roll.total)).flatMap((row) => getToken(row.id) ?? []).filter((token) => characters.some(({ id }) => id === getTokenCharacterId(token))).pop();
}
function restoreFirstRoll(job, pending, { handle, token }) {
	applyTrackerSnapshots(job);
	const rows = readTurnOrder() ?? [];
	const row = rows.find(({ id }) => id === token.id);
	if (!row) return false;
	const firstTotal = findEarlierInitiative(row, pending.roll.total);
	if (firstTotal === void 0) return false;
	if (!pending.isRejected) reportRollNotCounted(job, pending.roll, handle, FIRST_ROLL_STANDS_TEXT);
	pending.isRejected = true;
	row.pr = firstTotal;
	writeTracker(job, rows, getTextProperty(token, "_pageid"));
	return true;
}
function findUnambiguousToken(characters) {
	const handles = characters.flatMap((character) => getCharacterHandles(character));
	return handles.length === 1 ? getPrimaryToken(handles[0]) : void 0;
}
function matchRollToRow(job, pending) {
	const { result } = pending;
	const rowToken = findRowToken(pending);
	if (result === "reading" || result && !rowToken) return;
	if (rowToken) pendingInitiatives.delete(pending);
	if (result && rowToken) {
		addInitiativeToTracker(job, [{ ...result, handle: getTokenHandle(rowToken), token: rowToken }]);
		return;
	}
	const token = rowToken ?? findUnambiguousToken(pending.characters);
	if (!token) return;
	const handle = getTokenHandle(token);
	const entrant = { handle, token, skill: getInitiativeSkill(handle) };
	const isCalledHero = !!getTrackerState().initiativeCallId && isHeroHandle(handle);
	if (isCalledHero && restoreFirstRoll(job, pending, entrant)) return;
	pending.result = "reading";
	applyInitiativeModifier(job, pending.roll, entrant, entrant.skill, (initiativeResult) => {
		pending.result = initiativeResult;
		if (findRowToken(pending)) pendingInitiatives.delete(pending);
	});
}
function handleSheetInitiative(roll, characters) {
	const pending = { roll, characters };
	pendingInitiatives.add(pending);
	scheduleTimeout(ROW_TIMEOUT_MS, () => pendingInitiatives.delete(pending));
	enqueueJobWithOwnOutbox((job) => matchRollToRow(job, pending));
}
function matchSheetInitiative() {
	for (const pending of pendingInitiatives)
		enqueueJobWithOwnOutbox(
			(job) => pendingInitiatives.has(pending) && matchRollToRow(job, pending)
		);
}
function handleInitiativeSkillRoll(roll, handle, skill) {
	const { natural = 0, total = 0 } = roll;
	const token = getPrimaryToken(handle);
	const maximizedTotal = roll.getMaximizedTotals().roll;
	const modifier = {
		flat: Math.round(total - natural),
		maximizedTotal: maximizedTotal === void 0 ? void 0 : Math.round(maximizedTotal) - 20
	};
	if (token)
		enqueueJobWithOwnOutbox(
			(job) => applyInitiativeModifier(job, roll, { handle, token, skill }, modifier)
		);
}

// src/events/macro-initiative.ts
var unmatchedRolls = new Set();
function tryMatchRollToRow(roll) {
	const d20Rolls = parseD20Rolls(roll.message);
	for (const row of (readTurnOrder() ?? []).filter(({ id }) => recentlyChangedRows.get(id))) {
		const d20Roll = d20Rolls.find(({ total: total2 }) => isRowFromSheetRoll(row, total2));
		const handle = d20Roll && getRowHandle(row.id);
		if (!d20Roll || !handle?.character || !isHeroHandle(handle)) continue;
		if (!mayRollFor(roll.message.playerid, handle.character)) continue;
		const { natural, total, getExtraDice: getExtraDice2 } = d20Roll;
		handleSheetInitiative(
			{ ...roll, kind: "initiative", natural, total, getExtraDice: getExtraDice2, isMacro: true },
			[handle.character]
		);
		return true;
	}
	return false;
}
function tryHandleMacroInitiative(roll) {
	if (getSettings().initiative !== "on" || !parseD20Rolls(roll.message).length) return false;
	if (roll.kind === "initiative" && findRollingCharacters(roll).length) return false;
	if (tryMatchRollToRow(roll)) return true;
	unmatchedRolls.add(roll);
	scheduleTimeout(MACRO_ROW_TIMEOUT_MS, () => unmatchedRolls.delete(roll));
	return false;
}
function matchMacroInitiative() {
	for (const roll of unmatchedRolls)
		enqueueJob(() => {
			if (unmatchedRolls.has(roll) && tryMatchRollToRow(roll)) unmatchedRolls.delete(roll);
		});
}

// src/events/sheet-rolls.ts
var MAX_PATIENT_COUNT = 8;
var MAX_QUOTED_NAME_LENGTH = 80;
var NO_D20_TEXT2 = "has a roll to make, but that one shows no d20. Type !deathsave --roll and the die's face.";
var isAwaitingRoll = (creature, rollType) => canRollSave(creature) && getDeathRule(creature).saves?.rollType === rollType;
function offerForEarlierSave(job, postedRoll, loaded, roll) {
	const findEntryOfThisTurn = (amendmentId) => {
		const entry2 = ignoreViolation(
			() => proposeAmendment(loaded, amendmentId, void 0, { roll })
		)?.entry;
		return entry2?.epochId === loaded.historyWindow.currentEpochId ? entry2 : void 0;
	};
	const failedEntry = hasBlindSaves(loaded.creature, getSettings()) ? void 0 : findEntryOfThisTurn("use-roll");
	const entry = failedEntry ?? findEntryOfThisTurn("late-roll");
	if (!entry) return false;
	const renderPrompt = failedEntry ? renderSecondRollPrompt : renderOvertakenRollPrompt;
	const prompt = renderPrompt(
		createCreatureView(loaded),
		entry.id,
		storePendingRoll(loaded.id, roll),
		roll
	);
	job.outbox.addPanel([getReplyAudience(postedRoll, loaded.handle)], prompt);
	return true;
}
function discardRevivalEdit({ hitPoints }) {
	hitPoints.detectChanges();
	hitPoints.editQueue.discard(
		(edit) => edit.type === "hp" && edit.to === 1 && (edit.from ?? 1) <= 0
	);
}
function validateSaveRoll(job, postedRoll, loaded, { handle, rollType, roll }) {
	const isAwaited = isAwaitingRoll(loaded.creature, rollType);
	const violation = isAwaited ? findSaveTimingViolation(loaded) : { reason: "no-death-save" };
	if (!violation) return true;
	const matchesDeathRule = getDeathRule(loaded.creature).saves?.rollType === rollType;
	if (roll && matchesDeathRule && offerForEarlierSave(job, postedRoll, loaded, roll)) return false;
	if (isAwaited && (reserveNextTurnSave(findRowIfNext(handle)) || isGm(postedRoll.message.playerid)))
		return true;
	if (rollType !== "death-save") return false;
	const countButton = isAwaited && !!roll && renderCountItButton(createCreatureView(loaded), storePendingRoll(loaded.id, roll));
	reportRollNotCounted(job, postedRoll, handle, [
		describeViolation(violation),
		renderButtonRow(countButton)
	]);
	return false;
}
function applySaveRoll(job, postedRoll, handle, rollType) {
	const d20 = toD20Roll(postedRoll);
	const roll = d20 && markIfWhispered(postedRoll, handle, d20);
	const isRevival = rollType === "death-save" && roll?.natural === 20;
	if (isRevival && isAwaitingRoll(getCreatureRecord(handle.id).creature, rollType))
		discardRevivalEdit(handle);
	const loaded = job.loadCreature(handle);
	if (!loaded || !getDeathRule(loaded.creature).saves) return;
	if (!validateSaveRoll(job, postedRoll, loaded, { handle, rollType, roll })) return;
	if (!roll) return reportRollNotCounted(job, postedRoll, handle, NO_D20_TEXT2);
	warnIfRollWasVisible(job, getReplyAudience(postedRoll, handle), loaded, roll);
	applyRollOrTick(loaded, { type: "roll", rollType, roll });
}
function reportUnmatchedRoll(job, roll, matchCount) {
	const { kind, characterName = "" } = roll;
	const { playerid } = roll.message;
	const isRollAwaited = findManagedHandles((creature) => isAwaitingRoll(creature, kind)).some(
		(handle) => isGm(playerid) || getCreatureControllers(handle).includes(playerid) && !isCreatureHidden(handle)
	);
	const matchDescription = matchCount ? "more than one character of yours has" : "no character of yours has";
	const text = `That roll is for "${characterName.slice(0, MAX_QUOTED_NAME_LENGTH)}", and ${matchDescription} that name. Select the token, and type !deathsave --roll and the die's face.`;
	if (isRollAwaited) job.outbox.addLine([getAudienceOfPlayer(playerid)], "Not counted", text);
}
function selectMedicineRoll(helper, sheetRoll) {
	const { natural, unusedFace = 0 } = sheetRoll;
	const onlySecondDieSucceeds = unusedFace > 0 && getRollTotal(sheetRoll) < MEDICINE_DC && getRollTotal({ ...sheetRoll, natural: unusedFace }) >= MEDICINE_DC;
	const rolledFace = onlySecondDieSucceeds ? unusedFace : natural;
	const face = hasCondition(helper, "last-stand") ? 20 : rolledFace;
	const roll = face === natural ? sheetRoll : { ...sheetRoll, natural: face, faces: [face], unusedFace: void 0 };
	return { roll, isSecondDie: onlySecondDieSucceeds && face === unusedFace };
}
function offerToStabilize(job, postedRoll, helper) {
	const { handle, creature } = helper;
	const patients = job.loadManagedCreatures(isApparentlyDying).filter((patient) => isGm(postedRoll.message.playerid) || isPublicCreature(patient)).slice(0, MAX_PATIENT_COUNT);
	const sheetRoll = toD20Roll(postedRoll);
	if (!patients.length || !canAct(creature) || !sheetRoll) return;
	const { roll, isSecondDie } = selectMedicineRoll(creature, sheetRoll);
	const pendingRollId = storePendingRoll(handle.id, markIfWhispered(postedRoll, handle, roll));
	const prompt = renderMedicinePrompt(helper, patients, getRollTotal(roll), pendingRollId, {
		isSecondDie
	});
	job.outbox.addPanel([getReplyAudience(postedRoll, handle)], prompt);
}
function applyChatRoll(job, roll, handle) {
	const { kind } = roll;
	if (isRollType(kind)) return applySaveRoll(job, roll, handle, kind);
	const { initiativeCallId, phase } = getTrackerState();
	if (kind === "perception" && initiativeCallId && phase === "rolling" && isHeroHandle(handle))
		return reportRollNotCounted(job, roll, handle, FIRST_ROLL_STANDS_TEXT);
	if (kind === "hit-dice") recordHitDieRoll(handle, getCreatureRecord(handle.id).creature);
	const needsCreature = kind === "hit-dice" || kind === "medicine" || kind === "constitution-save";
	const loaded = needsCreature ? job.loadCreature(handle) : void 0;
	if (!loaded) return;
	if (kind === "hit-dice") applySheetRest(job.outbox, loaded, { long: false });
	else if (kind === "medicine") offerToStabilize(job, roll, loaded);
	else if (isAwaitingRoll(loaded.creature, "constitution")) {
		reportRollNotCounted(job, roll, handle, "needs a Constitution check, not a saving throw.");
	}
}
function offerUnnamedRoll(job, message, roll) {
	const sender = getAudienceOfPlayer(message.playerid);
	const dueHandles = findManagedHandles(isRollDue).filter(
		(handle) => getPromptAudience(handle).includes(sender)
	);
	if (!dueHandles.length) return;
	const pendingRollId = storePendingRoll(
		sender,
		markIfWhispered({ message }, dueHandles[0], roll)
	);
	for (const loaded of job.loadCreatures(dueHandles))
		job.outbox.addPanel(
			[getReplyAudience({ message }, loaded.handle)],
			renderPlainRollPrompt(createCreatureView(loaded), pendingRollId, roll)
		);
}
var getPrimaryHandles = (handlesByCharacter) => handlesByCharacter.map(([primaryHandle]) => primaryHandle);
function tryHandleInitiativeRoll(roll, characters, handlesByCharacter) {
	const { kind } = roll;
	if (kind === "initiative") {
		handleSheetInitiative(roll, characters);
		return true;
	}
	const allowedHandle = handlesByCharacter.flat().find(({ id }) => getCreatureRecord(id).creature.allowedSkill === kind);
	if (allowedHandle) {
		handleInitiativeSkillRoll(roll, allowedHandle, getInitiativeSkill(allowedHandle));
		return true;
	}
	if (kind !== "perception" || !isInitiativeOpen()) return false;
	const hero = getPrimaryHandles(handlesByCharacter).find(
		(handle) => isHeroHandle(handle) && !hasRolledInitiative(handle)
	);
	if (!hero) return false;
	handleInitiativeSkillRoll(roll, hero, kind);
	return true;
}
function enqueueChatRoll(roll, candidates) {
	const awaitingHandles = candidates.filter(
		({ id }) => isAwaitingRoll(getCreatureRecord(id).creature, roll.kind)
	);
	const matches = candidates.length === 1 ? candidates : awaitingHandles;
	const handle = matches.length === 1 ? matches[0] : void 0;
	if (roll.kind === "death-save") handle?.sheet.boxes?.expectTick();
	enqueueJob((job) => {
		replyToLastStandRoll(job, roll);
		if (handle) applyChatRoll(job, roll, handle);
		else if (awaitingHandles.length || !candidates.length)
			reportUnmatchedRoll(job, roll, candidates.length);
	});
}
function handleChatRoll(message) {
	const roll = parseChatRoll(message);
	if (roll && tryHandleMacroInitiative(roll)) return;
	const unnamedRoll = !roll?.kind && parseUnnamedD20(message, roll);
	if (unnamedRoll) enqueueJob((job) => offerUnnamedRoll(job, message, unnamedRoll));
	if (!roll) return;
	const { kind } = roll;
	const needsCharacter = kind && kind !== "attack" && kind !== "save";
	const characters = needsCharacter ? findRollingCharacters(roll) : [];
	const handlesByCharacter = characters.map((character) => getCharacterHandles(character));
	const mayBeInitiative = getSettings().initiative === "on" && characters.length > 0;
	if (mayBeInitiative && tryHandleInitiativeRoll(roll, characters, handlesByCharacter)) return;
	enqueueChatRoll(roll, getPrimaryHandles(handlesByCharacter));
}

// src/events/sheet.ts
var OTHER_SCRIPT_DELAY_MS = 600;
function handleAttributeChange(attribute, prev) {
	const name = getAttributeName(attribute);
	const oldName = toText(prev?.name ?? name).toLowerCase();
	const id = toText(prev?._characterid ?? attribute.get("_characterid"));
	if (oldName !== name) invalidateAttributeName(id, oldName);
	if (isWritingAttribute()) return;
	if (hasSheetOverrides(id))
		scheduleTimeout(
			OTHER_SCRIPT_DELAY_MS,
			() => reapplySheetOverrides(id, getSheet(getCharacter(id)).overrideWriter)
		);
	if (isWatchedAttribute(name))
		getSheet(getCharacter(id), { hasNewData: !prev }).handleAttributeChange(name, attribute, prev);
}
function discardSheetHpEdits({ outbox }, handle) {
	const { hitPoints } = handle.sheet;
	const hasDroppedToZero = hitPoints.editQueue.drain().some((edit) => edit.type === "hp" && edit.to <= 0);
	hitPoints.resetBaseline();
	if (hasDroppedToZero && isHeroHandle(handle) && getCreatureRecord(handle.id).creature.hp > 0)
		for (const { problem, fix } of checkUnlinkedBars(handle))
			outbox.addLine([GM_AUDIENCE], "Not counted", [
				"A sheet has gone to 0 HP. ",
				problem,
				renderButtonRow(fix)
			]);
}
function handleQueuedEdit(id, isQueued) {
	enqueueJob((job) => {
		const handle = isQueued() ? getEditedHandle(id) : void 0;
		if (!handle || handle.sheet.editQueue.isEmpty && isUnchangedSinceReset(handle)) return;
		if (handle.id !== id && !handle.usesSheetHp) discardSheetHpEdits(job, handle);
		job.loadExistingCreature(handle);
	});
}
function handleWriteFailure(characterId, manualAction) {
	enqueueJob(({ outbox }) => {
		for (const handle of getHandlesById(characterId).slice(0, 1)) {
			outbox.addLine(
				[GM_AUDIENCE],
				"To do by hand",
				`${getDisplayName(handle)}'s sheet did not take a write: ${manualAction}.`
			);
		}
	});
}
function recheckHeroSheetsSoon() {
	scheduleTimeout(OTHER_SCRIPT_DELAY_MS, () => {
		for (const { character, hitPoints, sheet } of findManagedHandles(isHero)) {
			sheet.detectChanges();
			hitPoints.detectChanges();
			if (character && hasSheetOverrides(character.id))
				reapplySheetOverrides(character.id, sheet.overrideWriter);
		}
	});
}
function handlePartyChange(character) {
	invalidateWhisperAddresses();
	const mayBeInParty = !!character.get("controlledby") || !!character.get("inParty");
	enqueueCreatureRefresh(
		...getCharacterHandles(character).filter(({ id }) => mayBeInParty || hasCreatureRecord(id))
	);
}
function handleCharacterChange(character, prev) {
	if (!!character.get("inParty") !== !!prev.inParty) handlePartyChange(character);
}
function handleCharacterDestroyed({ id }) {
	invalidateWhisperAddresses();
	const tokens = getCharacterTokens(id);
	for (const token of tokens) invalidateBarLinks(token.id);
	enqueueJob(() => evictCreature(id));
	enqueueCreatureRefresh(
		...tokens.filter((token) => getTokenDisplay(token.id)).map(getTokenHandle)
	);
}
function bindSheetEvents() {
	for (const event of ["add", "change", "destroy"])
		addEventHandler(`${event}:attribute`, handleAttributeChange);
	addEventHandler("change:character:controlledby", handlePartyChange);
	addEventHandler("change:character", handleCharacterChange);
	addEventHandler("destroy:character", handleCharacterDestroyed);
	setSheetListener({ handleEdit: handleQueuedEdit, handleWriteFailure });
}

// src/events/chat.ts
function handleChatMessage(message) {
	if (isOwnCommand(message)) {
		snapshotTracker();
		dispatchCommand(message);
	} else if (message.type === "api") {
		pollTrackerBriefly();
		recheckHeroSheetsSoon();
	} else if (message.playerid !== SCRIPT_PLAYER_ID) handleChatRoll(message);
}

// src/engine/input/outage.ts
function findEditedBoxes(handle, creature) {
	const { character, sheet } = handle;
	if (!character || !getDeathRule(creature).saves || !isPrimaryHandle(handle)) return void 0;
	const ticked = sheet.boxes?.tickedCounts;
	const { boxes, preexistingBoxes } = getSheetWriteRecord(character.id);
	const expectedBoxes = isJsonEqual(preexistingBoxes, EMPTY_BOXES) ? boxes : preexistingBoxes;
	return isJsonEqual(ticked, expectedBoxes) ? void 0 : ticked;
}
function syncCreatureAfterOutage(loaded, undoGroupId, { isFromBackup }) {
	const { handle, creature } = loaded;
	const hpValues = handle.hitPoints.read();
	const { tempHp = creature.tempHp, maxHp = creature.maxHp } = hpValues;
	const hp = hpValues.hp === void 0 || hpValues.hp === getDisplayedHp(loaded) ? creature.hp : hpValues.hp;
	if (!isHero(creature)) return loaded.applyAction({ type: "sync-values", hp, tempHp });
	if (isFromBackup) {
		const isOrdinary = hp > 0 && creature.hp > 0 || !getDeathRule(creature).saves;
		loaded.applyAction({ type: "sync-values", tempHp, ...isOrdinary && { hp } });
	}
	const boxes = findEditedBoxes(handle, creature);
	loaded.applyAction(
		{ type: "sync-after-outage", hp, maxHp: Math.max(0, maxHp), tempHp, ...boxes && { boxes } },
		undoGroupId
	);
}
function resumeAfterOutage(job, handles, restoredIds) {
	const undoGroupId = allocateId();
	for (const handle of handles) {
		handle.hitPoints.resetBaseline();
		handle.sheet.editQueue.drain();
		const isFromBackup = restoredIds.includes(handle.id);
		job.loadCreature(
			handle,
			(loaded) => syncCreatureAfterOutage(loaded, undoGroupId, { isFromBackup })
		);
	}
	const markedTokenIds = getWrittenObjectIds().filter(
		(id) => getTokenDisplay(id) && !hasCreatureRecord(id)
	);
	job.loadCreatures(markedTokenIds.flatMap(getHandlesById));
}

// src/state/backup/startup.ts
async function readAutomaticBackups() {
	const before = { backup: cloneJson(createBackup()), fingerprint: getBackupFingerprint() };
	const handouts = findHandoutsByName(AUTOMATIC_BACKUP_NAME);
	const backups = await Promise.all(handouts.map(readBackup));
	const candidates = backups.flatMap(
		(backup, index) => typeof backup === "string" ? [] : { backup, isInOriginalHandout: backup.handoutId === handouts[index].id }
	);
	candidates.sort((a, b) => a.backup.backupRevision - b.backup.backupRevision);
	return {
		candidates,
		readFailure: backups.find((backup) => typeof backup === "string"),
		initialState: before
	};
}
function selectCandidate(candidates, stateStatus) {
	const originals = candidates.filter(({ isInOriginalHandout }) => isInOriginalHandout);
	if (stateStatus === "new" || stateStatus === "unreadable")
		return getLast(originals) ?? getLast(candidates);
	return originals.find(({ backup }) => backup.backupRevision >= storedState.backupRevision);
}
function selectStartupBackup({ candidates, initialState: before }, stateStatus) {
	const { backup, isInOriginalHandout } = selectCandidate(candidates, stateStatus) ?? {};
	if (!backup) {
		enableAutomaticBackup(storedState.backupRevision);
		return void 0;
	}
	if (stateStatus === "valid" && backup.backupRevision === storedState.backupRevision) {
		enableAutomaticBackup(storedState.backupRevision, backup, before.fingerprint);
		return void 0;
	}
	const isKept = !!isInOriginalHandout && !matchBackupCreatures(backup).missingNames.length;
	enableAutomaticBackup(backup.backupRevision, isKept ? backup : void 0);
	return { backup, reusesHandout: isKept };
}

// src/state/load.ts
var KEYED_SECTIONS = [
	"settings",
	"creatures",
	"sheets",
	"staleSheetHp",
	"tokenDisplays"
];
function getQuarantinePath([section, item, field]) {
	if (!item || !KEYED_SECTIONS.includes(section.key)) return [section];
	return field?.key === "history" ? [section, item, field] : [section, item];
}
function extractInvalidParts(data) {
	const parts = new Map();
	for (const { path } of safeParse(StoredState, data).issues ?? []) {
		const partPath = getQuarantinePath(path);
		const { input, key, value } = getLast(partPath);
		parts.set(partPath.map((item) => item.key).join(" "), {
			data: value ?? null,
			isHistory: key === "history"
		});
		delete input[String(key)];
	}
	return parts;
}
function loadState() {
	const rawState = getGlobalState().HardKnocks;
	getGlobalState().HardKnocks = storedState;
	if (rawState === void 0) return { status: "new", damagedPaths: [] };
	const data = migrateToCurrentFormat(rawState, "state");
	if (!isJsonObject(data) || data.version !== FORMAT_VERSION) {
		const description = isFromNewerVersion(data) ? "the state of a newer version" : "the whole state";
		storedState.quarantined.push({ description, data });
		return { status: "unreadable", damagedPaths: [description] };
	}
	const invalidParts = extractInvalidParts(data);
	Object.assign(storedState, parse(StoredState, { ...storedState, ...data }));
	for (const [description, part] of invalidParts)
		storedState.quarantined.push({ description, data: part.data });
	for (const { creature, history } of Object.values(storedState.creatures)) {
		const ids = history.flatMap(({ id, entries }) => [id, ...entries.map((entry) => entry.id)]);
		advanceIdCounterTo(Math.max(creature.latestTurn?.id ?? 0, ...ids));
	}
	return {
		status: [...invalidParts.values()].every(({ isHistory }) => isHistory) ? "valid" : "damaged",
		damagedPaths: [...invalidParts.keys()]
	};
}

// src/events/startup.ts
var BACKUP_TIMEOUT_MS = 5e3;
var BACKUP_WARNING_DELAY_MS = 15e3;
var MAX_LISTED_PATH_COUNT = 10;
var MAX_PATH_LIST_LENGTH = 600;
function applyOneClickOptions(job) {
	const options = getOneClickOptions();
	const savedAt = Number(options.lastsaved);
	if (!Number.isFinite(savedAt) || savedAt <= getGameMetadata().oneClickSavedAt) return false;
	updateGameMetadata({ oneClickSavedAt: savedAt });
	for (const key of SETTING_KEYS) {
		const rawValue = options[key];
		const value = typeof rawValue === "string" ? rawValue : toNumber(rawValue)?.toString();
		if (value === void 0 || getGameMetadata().oneClickOptions[key] === value) continue;
		try {
			changeSetting(job, key, value);
			updateGameMetadata({
				oneClickOptions: { ...getGameMetadata().oneClickOptions, [key]: value }
			});
		} catch (error) {
			if (!(error instanceof UserInputError)) throw error;
			job.outbox.addLine([GM_AUDIENCE], "An option was not applied", error.message);
		}
	}
	return true;
}
function findHeroes() {
	return findCharacterHandles((character) => {
		if (isPartyCharacter(character)) return true;
		if (!hasTokens(character.id)) return false;
		return !getSheet(character).isMonster() && findLinkedBars(character.id, "hp").length > 0;
	});
}
function reportQuarantinedState(job, { damagedPaths }, { isRestored }) {
	if (!damagedPaths.length) return;
	const suffix = damagedPaths.length > MAX_LISTED_PATH_COUNT ? " and more" : "";
	const pathList = damagedPaths.slice(0, MAX_LISTED_PATH_COUNT).join(", ") + suffix;
	const restoreNotice = isRestored ? " The backup has been loaded in its place." : "";
	const text = `This could not be read, and is kept aside in state.HardKnocks.quarantined: ${pathList.slice(0, MAX_PATH_LIST_LENGTH)}.${restoreNotice}`;
	job.outbox.addLine([GM_AUDIENCE], "Stored state", text);
}
function restoreBackup2(job, { backup, reusesHandout: isKept }) {
	if (!isKept)
		job.outbox.addLine(
			[GM_AUDIENCE],
			"Backup",
			describeRestoredBackup(AUTOMATIC_BACKUP_NAME, backup)
		);
	if (backup.settings["hp-bar"] !== getSettings()["hp-bar"]) evictAllBars();
	return loadNewerBackup(backup);
}
function initializeGame(job, newerBackup, { isFirstStart = false } = {}) {
	const restoredIds = newerBackup ? restoreBackup2(job, newerBackup) : [];
	evictDeletedCreatures();
	resumeAfterOutage(job, findManagedHandles(), restoredIds);
	job.commit();
	const hasNewOptions = applyOneClickOptions(job);
	if (isFirstStart) {
		job.outbox.addPanel([GM_AUDIENCE], renderWelcomePanel(getSettings()));
		job.outbox.addPanel([GM_AUDIENCE], renderCheckPanel(checkGameSetup(job)));
	}
	const heroes = findHeroes().filter((handle) => !isUnchangedSinceReset(handle));
	for (const { handle } of job.loadCreatures(heroes)) handle.sheet.detectChanges();
	if (hasNewOptions) applySettings(job, COMMAND_GROUPS);
	else updateHelpHandout(COMMAND_GROUPS);
	job.commit();
	evictInactiveTokens();
	startWatchingTracker(newerBackup?.backup.tracker);
}
function runStartupJob(job, loadResult, backups) {
	const newerBackup = backups && selectStartupBackup(backups, loadResult.status);
	initializeGame(job, newerBackup, { isFirstStart: loadResult.status === "new" && !newerBackup });
	reportQuarantinedState(job, loadResult, { isRestored: !!newerBackup });
	if (loadResult.status === "valid" || newerBackup || !backups?.readFailure) return;
	const text = `The handout "${AUTOMATIC_BACKUP_NAME}" is ${BACKUP_READ_FAILURE_TEXTS[backups.readFailure]}, and is left as it is.`;
	job.outbox.addLine([GM_AUDIENCE], "Backup", text);
}
function applyLateBackup(job, backups, startupSnapshot) {
	const newerBackup = selectStartupBackup(backups, "valid");
	if (!newerBackup) return;
	initializeGame(job, {
		...newerBackup,
		backup: mergeLateBackup(newerBackup.backup, backups.initialState.backup, startupSnapshot)
	});
}
async function warnIfBackupIsOverdue(backupsPromise, loadResult) {
	if (await withTimeout(BACKUP_WARNING_DELAY_MS, backupsPromise)) return;
	const consequence = loadResult.status === "valid" ? "the backup is not kept current" : "HardKnocks does nothing";
	const text = `Roll20 has not yet sent the handout "${AUTOMATIC_BACKUP_NAME}". Until it does, ${consequence}. To go on without it, rename the handout and restart the sandbox.`;
	sendMessage(GM_AUDIENCE, renderGmAlert("Waiting for the backup", "warning", text));
}
async function startScript() {
	const loadResult = loadState();
	getAllTokens().forEach(indexToken);
	const backupsPromise = readAutomaticBackups();
	withErrorHandler(warnIfBackupIsOverdue)(backupsPromise, loadResult);
	const backups = await (loadResult.status === "valid" ? withTimeout(BACKUP_TIMEOUT_MS, backupsPromise) : backupsPromise);
	startJobQueue((job) => runStartupJob(job, loadResult, backups));
	if (backups) return;
	const startupSnapshot = await new Promise(
		(resolve) => enqueueJob(() => resolve(cloneJson(createBackup())))
	);
	const lateBackups = await backupsPromise;
	enqueueJob((job) => applyLateBackup(job, lateBackups, startupSnapshot));
}

// src/events/token.ts
function reloadToken(token) {
	indexToken(token);
	invalidateBarLinks(token.id);
	const handle = getTokenHandle(token);
	handle.hitPoints.addToken(token);
	if (handle.usesSheetHp) {
		deleteCreatureRecord(token.id);
		evictSheetOrBar(token.id);
	}
	if (handle.usesSheetHp || !isTokenInitializing(token)) enqueueCreatureRefresh(handle);
}
function handleTokenAdded(token) {
	indexToken(token);
	runAfterTokenInitializes(token, () => {
		indexToken(token);
		const handle = getTokenHandle(token);
		if (handle.character && isHeroHandle(handle))
			claimPastedMarkers(token, getCharacterTokens(handle.character.id));
		reloadToken(token);
	});
}
function handleTokenDestroyed({ id }) {
	unindexToken(id);
	invalidateBarLinks(id);
	enqueueJob(() => getToken(id) ?? evictCreature(id));
	if (!getTrackerState().rowKeys.includes(id)) return;
	enqueueJob(syncDeletedRows);
	pollTrackerBriefly();
}
var hasPropertyChanged = (token, prev, key) => key in prev && prev[key] !== token.get(key);
function handleTokenRelinked(token, prev) {
	const hasCharacterChanged = (prev.represents ?? "") !== getTextProperty(token, "represents");
	if (hasCharacterChanged) deleteCreatureRecord(token.id);
	if (hasCharacterChanged || hasPropertyChanged(token, prev, `bar${getSettings()["hp-bar"]}_link`))
		evictSheetOrBar(token.id);
	reloadToken(token);
}
function handleShieldBarChange(token, bar) {
	const barValue = readBar(token, bar);
	if (barValue === void 0 || getTokenDisplay(token.id)?.shieldBar !== bar) return;
	enqueueJob((job) => {
		const loaded = job.loadCreature(getTokenHandle(token));
		const { shield } = loaded?.creature ?? {};
		const value = Math.max(0, Math.min(barValue, shield?.maxHp ?? 0));
		if (shield && value !== shield.hp)
			loaded?.applyAction({ type: "set", field: "shield-hp", value });
	});
}
function dispatchBarChange(token, prev, bar) {
	if (bar === getShieldBar(token)) return handleShieldBarChange(token, bar);
	const link = getBarLink(token, bar);
	if (link !== "hp" && link !== "temp" && bar !== getUnlinkedHpBar()) return;
	const handle = getTokenHandle(token);
	const isHpBar = link === "temp" ? handle.usesSheetHp : bar === getHpBar(token, handle.sheet);
	const previousValue = prev[`bar${bar}_value`];
	const isInitialValue = !handle.usesSheetHp && previousValue === "" && isTokenInitializing(token) && !hasCreatureRecord(handle.id);
	if (isHpBar && !isInitialValue) handle.hitPoints.handleBarChange(token, bar, previousValue);
}
function handleBarValueChange(token, prev, bar) {
	const isRelinked = hasPropertyChanged(token, prev, "represents") || hasPropertyChanged(token, prev, `bar${bar}_link`);
	if (isRelinked) handleTokenRelinked(token, prev);
	else dispatchBarChange(token, prev, bar);
}
function handleBarMaxChange(token, bar) {
	if (isTokenInitializing(token)) return;
	const { sheet, hitPoints } = getTokenHandle(token);
	if (bar === getHpBar(token, sheet)) hitPoints.handleMaxHpChange(token, bar);
}
function requestDeathConfirmation(job, handle) {
	const text = `${getDisplayName(handle)} was crossed out by hand, and is still dying.`;
	if (isApparentlyDying(getCreatureRecord(handle.id).creature))
		requestGmDecision(job.outbox, {
			text,
			command: `!deathsave kill ${formatTargetFlag(handle)}`,
			label: "Is dead",
			causeId: getLastChangeId("lastChangeId", [handle.id])
		});
}
function handleMarkersChange(token, prev) {
	if (typeof prev.statusmarkers !== "string") return;
	const previousMarkers = prev.statusmarkers.split(",");
	const currentMarkers = getTokenMarkers(token);
	const settings = getSettings();
	const wasProne = includesMarker("prone", previousMarkers, settings);
	const isProne = includesMarker("prone", currentMarkers, settings);
	const wasDead = includesMarker("dead", previousMarkers, settings);
	const isDead = includesMarker("dead", currentMarkers, settings);
	if (isDead && !wasDead) enqueueJob((job) => requestDeathConfirmation(job, getTokenHandle(token)));
	if (!wasProne || isProne) return;
	const handle = getTokenHandle(token);
	if (getCreatureRecord(handle.id).creature.prone)
		enqueueJob((job) => job.loadCreature(handle)?.applyAction({ type: "stand-up" }));
}
function handleTokenWrite(token, prev = {}) {
	const linkKeys = ["represents", ...BAR_NUMBERS.map((bar) => `bar${bar}_link`)];
	if (linkKeys.some((key) => hasPropertyChanged(token, prev, key)))
		return handleTokenRelinked(token, prev);
	for (const bar of BAR_NUMBERS) {
		if (getBarLink(token, bar) !== "none" || hasPropertyChanged(token, prev, `bar${bar}_value`))
			dispatchBarChange(token, prev, bar);
		if (hasPropertyChanged(token, prev, `bar${bar}_max`)) handleBarMaxChange(token, bar);
	}
	handleMarkersChange(token, prev);
}
function handleClampedTokenWrite(token, prev = {}) {
	handleTokenWrite(token, prev);
	const { sheet, hitPoints } = getTokenHandle(token);
	const bar = getHpBar(token, sheet);
	const isAreaDamage = hasPropertyChanged(token, prev, `bar${bar}_value`) || isJsonEqual(token, prev);
	const delayMs = hitPoints.stopsAtZero ? PAIRED_CHANGE_WINDOW_MS : 0;
	if (bar && isAreaDamage && readBar(token, bar) === 0)
		hitPoints.editQueue.add({ type: "clamped-write" }, delayMs);
}
function bindTokenEvents() {
	addEventHandler("change:campaign:playerpageid", () => enqueueJob(evictInactiveTokens));
	addEventHandler("add:graphic", handleTokenAdded);
	addEventHandler("destroy:graphic", handleTokenDestroyed);
	addEventHandler("change:graphic:represents", handleTokenRelinked);
	addEventHandler("change:graphic:statusmarkers", handleMarkersChange);
	for (const bar of BAR_NUMBERS) {
		addEventHandler(`change:graphic:bar${bar}_link`, handleTokenRelinked);
		addEventHandler(
			`change:graphic:bar${bar}_value`,
			(token, prev) => handleBarValueChange(token, prev, bar)
		);
		addEventHandler(
			`change:graphic:bar${bar}_max`,
			(token) => handleBarMaxChange(token, bar)
		);
	}
}

// src/main.ts
var installedApi = getInstalledScriptApi();
var status = installedApi?.status ?? queryStatus;
var ObserveTokenChange = installedApi?.ObserveTokenChange ?? addTokenObserver;
function handleTrackerChange() {
	pollTrackerBriefly({ isUserChange: true });
	matchSheetInitiative();
	matchMacroInitiative();
}
function bindEvents() {
	addEventHandler("chat:message", handleChatMessage);
	addEventHandler("change:campaign:turnorder", handleTrackerChange);
	addEventHandler("change:campaign:initiativepage", handleTrackerChange);
	bindTokenEvents();
	bindSheetEvents();
	for (const event of ["destroy:handout", "change:handout:name"])
		addEventHandler(
			event,
			(handout) => enqueueJob(() => handleHandoutRemoval(handout))
		);
	for (const event of [
		"add:character",
		"change:character:name",
		"add:player",
		"change:player:_displayname",
		"change:player:displayname",
		"change:player:_online"
	]) {
		addEventHandler(event, invalidateWhisperAddresses);
	}
	subscribeToOtherScripts({
		token: handleTokenWrite,
		flooredToken: handleClampedTokenWrite,
		attribute: handleAttributeChange,
		tracker: () => snapshotTracker()
	});
}
setUnhandledErrorHandler((error) => sendMessage(GM_AUDIENCE, renderErrorCard(error)));
addEventHandler("ready", () => {
	if (getInstalledScriptApi()?.status !== queryStatus)
		return sendMessage(GM_AUDIENCE, INSTALLED_TWICE_CARD);
	logVersion();
	invalidateWhisperAddresses();
	const startupPromise = startScript();
	bindEvents();
	return startupPromise;
});
return __toCommonJS(main_exports);
})();
API_Meta.HardKnocks.lineCount = parseInt(/:(\d+):\d+\)?$/m.exec(new Error().stack)?.[1], 10) - API_Meta.HardKnocks.offset;
