import './setting.css';
import { t } from 'i18next';
import { type ReactNode, useId, useState } from 'react';
import { formatNumber } from '../language/format.ts';

interface Labelled {
  label: string;
  hint?: string;
}

/** A row with words on the left, and on the right the control that they label. */
export function Setting(
  props: Labelled & { children(control: { id: string; 'aria-describedby': string }): ReactNode },
) {
  const id = useId();
  return (
    <div className="row setting">
      <div className="grow">
        <label htmlFor={id}>{props.label}</label>
        <p id={`${id}-hint`} className="soft small">
          {props.hint}
        </p>
      </div>
      {props.children({ id, 'aria-describedby': `${id}-hint` })}
    </div>
  );
}

export function SwitchSetting({
  on,
  onChange,
  ...words
}: Labelled & { on: boolean; onChange(on: boolean): void }) {
  return (
    <Setting {...words}>
      {(control) => (
        <button
          type="button"
          className="switch"
          role="switch"
          aria-checked={on}
          onClick={() => onChange(!on)}
          {...control}
        />
      )}
    </Setting>
  );
}

interface NumberProps extends Labelled {
  value: number;
  min: number;
  max: number;
  /** Whether a fraction is allowed. */
  fractional?: boolean;
  onChange(value: number): void;
}

/** A card that arrives, or another window, also takes the focus, and may do so in mid-number. */
const leftByUser = (field: HTMLElement) => document.hasFocus() && !field.closest('[inert]');

/** Saves on Enter or on leaving the field, never half-way: "3" on the way to "365" would delete the log. */
export function NumberSetting({ value, min, max, fractional, onChange, ...words }: NumberProps) {
  const [draft, setDraft] = useState<{ text: string; over: number; refused?: boolean }>();
  const typed = draft?.over === value ? draft : undefined;
  const save = (field: HTMLInputElement) => {
    if (!typed) return;
    if (field.validity.valid) onChange(field.valueAsNumber);
    else setDraft({ ...typed, refused: true });
  };
  const range = { min: formatNumber(min), max: formatNumber(max) };
  return (
    <Setting {...words}>
      {(control) => (
        <>
          {typed?.refused && (
            <span className="refusal small" role="alert">
              {t(fractional ? 'common.numberBetween' : 'common.wholeBetween', range)}
            </span>
          )}
          <input
            type="number"
            required
            min={min}
            max={max}
            step={fractional ? 'any' : 1}
            value={typed?.text ?? value}
            aria-invalid={typed?.refused}
            onChange={(event) => setDraft({ text: event.target.value, over: value })}
            onBlur={({ target }) => leftByUser(target) && save(target)}
            onKeyDown={(event) => event.key === 'Enter' && save(event.currentTarget)}
            {...control}
          />
        </>
      )}
    </Setting>
  );
}
