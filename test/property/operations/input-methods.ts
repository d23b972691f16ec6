// An operation is a game event, with each input method by which users report it to the script. An
// input method takes the operation's context, and returns the function that enters it, or a falsy
// value if the method does not apply. `weight` is the operation's relative frequency.

export const isLinked = ({ creature }) => Boolean(creature.token.props.bar1_link);

/** Clicks the button `label` as `player` if `output` has it, and otherwise returns `output`. */
export const clickIfOffered = (output, label, player, answer) =>
  output.buttonLabels.includes(label)
    ? output.click(label, player, { answer: String(answer ?? "") })
    : output;

export const runInSequence =
  (...inputs) =>
  async () => {
    for (const enter of inputs) await enter();
  };
