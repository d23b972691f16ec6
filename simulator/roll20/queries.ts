/**
 * Answers a roll query. For a free-text query `choices` is empty, and `defaultValue` is the initial
 * text.
 */
export type QueryResponder = (
  question: string,
  choices: string[],
  defaultValue: string,
) => string | undefined;

function resolveQuery(question: string, options: string[], answer?: QueryResponder): string {
  if (options.length < 2) {
    const [defaultValue = ""] = options;
    return answer?.(question, [], defaultValue) ?? defaultValue;
  }
  // A choice may be "label,value".
  const choices = options.map((option) => option.split(/,(.*)/s));
  const labels = choices.map(([label = ""]) => label);
  const [firstLabel = ""] = labels;
  const chosenLabel = answer?.(question, labels, firstLabel) ?? firstLabel;
  return choices[labels.indexOf(chosenLabel)]?.[1] ?? chosenLabel;
}

/** Replaces each `?{...}` in `command` by calling `answer`, once for each distinct question. */
export function answerQueries(command: string, answer?: QueryResponder): string {
  const answers = new Map<string, string>();
  return command.replace(/\?\{([^}]*)\}/g, (_, query: string) => {
    const [question = "", ...options] = query.split("|");
    const value = answers.get(question) ?? resolveQuery(question, options, answer);
    answers.set(question, value);
    return value;
  });
}
