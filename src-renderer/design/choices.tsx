import { type ComponentProps, useId } from 'react';

interface ChoiceProps<T> {
  value: T;
  options: readonly (readonly [value: T, label: string])[];
  onChange(value: T): void;
}

export function Select<T extends string>(
  props: ChoiceProps<T> & Omit<ComponentProps<'select'>, 'value' | 'onChange'>,
) {
  const { options, onChange, ...rest } = props;
  return (
    <select {...rest} onChange={(event) => onChange(event.target.value as T)}>
      {options.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Segments<T extends string | number>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<T> & { label: string }) {
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {options.map(([each, words]) => (
        <label key={each}>
          <input type="radio" name={name} checked={each === value} onChange={() => onChange(each)} />
          {words}
        </label>
      ))}
    </div>
  );
}
