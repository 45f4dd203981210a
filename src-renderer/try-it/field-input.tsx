import { t } from 'i18next';
import { useId } from 'react';
import { Select } from '../design/choices.tsx';
import type { Field } from './fields.ts';

export function FieldInput(props: {
  field: Field;
  value: string;
  invalid: boolean;
  onChange(value: string): void;
}) {
  const { field, value, invalid, onChange } = props;
  const { name, kind, required, example } = field;
  const id = useId();
  const control = { id, value, 'aria-describedby': `${id}-hint`, 'aria-invalid': invalid };
  const typing = {
    ...control,
    // An empty text is a fair thing to write.
    required: required && kind !== 'text',
    placeholder: example,
    spellCheck: false,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  const label = (choice: unknown) =>
    typeof choice === 'boolean' ? t(choice ? 'common.yes' : 'common.no') : String(choice);
  const narrow = kind === 'number' || kind === 'choice' || (kind === 'line' && !required && name !== 'path');
  return (
    <div className={narrow ? 'field' : 'field whole-row'}>
      <div className="row">
        <label htmlFor={id}>{name}</label>
        {required && <span className="soft small required">{t('try.required')}</span>}
      </div>
      {kind === 'choice' ? (
        <Select
          {...control}
          required={required}
          options={[
            ['', t('try.default')],
            ...field.choices.map((choice) => [String(choice), label(choice)] as const),
          ]}
          onChange={onChange}
        />
      ) : kind === 'line' || kind === 'number' ? (
        <input
          {...typing}
          type={kind === 'number' ? 'number' : 'text'}
          step={kind === 'number' ? 'any' : undefined}
        />
      ) : (
        <textarea {...typing} rows={kind === 'lines' ? 2 : 4} />
      )}
      <p id={`${id}-hint`} className="soft small">
        {invalid && (
          <span className="refusal" role="alert">
            {t('try.notJson')}{' '}
          </span>
        )}
        {field.description} {(kind === 'lines' || kind === 'json') && t(`try.${kind}`)}
      </p>
    </div>
  );
}
