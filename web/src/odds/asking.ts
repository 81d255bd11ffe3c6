/** The question on the page. It is kept in the address, so that it can be shared or reloaded. */

import type { Question, Subject, Subjects } from "./shapes";

export interface Asking {
  subject: Subject;
  question: Question;
  /** The text in each parameter's boxes: one box, unless it takes many. */
  texts: Record<string, string[]>;
}

export function example(subject: Subject, question = subject.questions[0]): Asking {
  const texts = question.parameters.map(({ name, examples }) => [
    name,
    examples.length ? examples : [""],
  ]);
  return { subject, question, texts: Object.fromEntries(texts) };
}

export function fromAddress(subjects: Subjects): Asking {
  const query = new URLSearchParams(location.hash.split("?")[1]);
  const [game, name] = (query.get("of") ?? "").split(".");
  const subject = subjects.find((subject) => subject.game === game) ?? subjects[0];
  const question = subject.questions.find((question) => question.name === name);
  const asking = example(subject, question);
  for (const { name, many } of asking.question.parameters) {
    if (query.has(name)) asking.texts[name] = query.getAll(name).slice(0, many ? undefined : 1);
  }
  return asking;
}

export function address({ subject, question, texts }: Asking) {
  const query = new URLSearchParams({ of: `${subject.game}.${question.name}` });
  for (const [name, boxes] of Object.entries(texts)) {
    for (const text of boxes) query.append(name, text);
  }
  return `#/odds?${query}`;
}

/** The request that asks it. A blank box is left out, and so takes its default. */
export function body({ subject, question, texts }: Asking, format: "charts" | "csv" | "json") {
  const answers = question.parameters.map(({ name, many }) => {
    const filled = (texts[name] ?? []).filter((text) => text.trim());
    return [name, many ? filled : filled[0]];
  });
  return {
    game: subject.game,
    question: question.name,
    answers: Object.fromEntries(answers),
    format,
  };
}
