// A row of stages, with those that are passed and the one that is reached.

export function StageBar({ labels, reached }: { labels: string[]; reached: number }) {
  return (
    <ol class="stages">
      {labels.map((label, index) => (
        <li
          key={label}
          class={index < reached ? "passed" : ""}
          aria-current={index === reached && "step"}
        >
          {label}
        </li>
      ))}
    </ol>
  );
}
