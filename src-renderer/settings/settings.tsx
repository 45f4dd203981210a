import { t } from 'i18next';
import { useState } from 'react';
import { appState, useAction, useAnswer } from '../bridge/queries.ts';
import { Button } from '../design/button.tsx';
import { Select } from '../design/choices.tsx';
import { Confirm } from '../design/dialog.tsx';
import { Page, Section } from '../design/page.tsx';
import { NumberSetting, Setting, SwitchSetting } from '../design/setting.tsx';
import { formatSize } from '../language/format.ts';

/** Each in its own language, so that it can be found from any other. */
const languages = [
  ['en', 'English'],
  ['es', 'Español'],
  ['zh-CN', '简体中文'],
  ['ru', 'Русский'],
] as const;

const gigabyte = 1024 ** 3;
const tenYears = 3650;

function inGigabytes(bytes: number, onChange: (bytes: number) => void) {
  return {
    value: Number((bytes / gigabyte).toFixed(3)),
    min: 0.01,
    max: 10_000,
    fractional: true,
    onChange: (gigabytes: number) => onChange(Math.round(gigabytes * gigabyte)),
  };
}

function Usage({ room }: { room: number }) {
  const used = useAnswer('history:usage', undefined).data?.bytes;
  const purge = useAction('history:purge');
  const [asking, setAsking] = useState(false);
  return (
    <div className="row setting">
      <label className="grow">
        {used === undefined
          ? t('common.loading')
          : t('settings.usage', { used: formatSize(used), room: formatSize(room) })}
        <progress value={used ?? 0} max={room} />
      </label>
      <Button busy={purge.isPending} onClick={() => setAsking(true)}>
        {t('settings.purge')}
      </Button>
      {asking && (
        <Confirm
          title={t('settings.purge')}
          action={t('settings.purgeConfirm')}
          onConfirm={() => purge.mutate(undefined)}
          onClose={() => setAsking(false)}
        >
          <p>{t('settings.purgeHint')}</p>
        </Confirm>
      )}
    </div>
  );
}

export function Settings() {
  const { settings, version } = appState();
  const { versions, brake } = settings;
  const { mutate: update } = useAction('settings:update');
  const system = ['system', t('settings.system')] as const;
  return (
    <Page title={t('screen.settings')}>
      <div className="panel divided">
        <Setting label={t('settings.language')}>
          {(control) => (
            <Select
              {...control}
              value={settings.language}
              options={[system, ...languages]}
              onChange={(language) => update({ language })}
            />
          )}
        </Setting>
        <Setting label={t('settings.theme')}>
          {(control) => (
            <Select
              {...control}
              value={settings.theme}
              options={[system, ['light', t('settings.light')], ['dark', t('settings.dark')]]}
              onChange={(theme) => update({ theme })}
            />
          )}
        </Setting>
        <SwitchSetting
          label={t('settings.login')}
          hint={t('settings.loginHint')}
          on={settings.startAtLogin}
          onChange={(startAtLogin) => update({ startAtLogin })}
        />
        <SwitchSetting
          label={t('settings.notifications')}
          hint={t('settings.notificationsHint')}
          on={settings.notifications}
          onChange={(notifications) => update({ notifications })}
        />
      </div>
      <Section title={t('settings.versions')} lead={t('settings.versionsHint')}>
        <div className="panel divided">
          <NumberSetting
            label={t('settings.days')}
            value={versions.days}
            min={7}
            max={tenYears}
            onChange={(days) => update({ versions: { ...versions, days } })}
          />
          <NumberSetting
            label={t('settings.room')}
            hint={t('settings.roomHint')}
            {...inGigabytes(versions.bytes, (bytes) => update({ versions: { ...versions, bytes } }))}
          />
          <Usage room={versions.bytes} />
        </div>
      </Section>
      <Section title={t('settings.brake')} lead={t('settings.brakeHint')}>
        <div className="panel divided">
          <NumberSetting
            label={t('settings.brakeFiles')}
            value={brake.files}
            min={1}
            max={1_000_000}
            onChange={(files) => update({ brake: { ...brake, files } })}
          />
          <NumberSetting
            label={t('settings.brakeBytes')}
            {...inGigabytes(brake.bytes, (bytes) => update({ brake: { ...brake, bytes } }))}
          />
        </div>
      </Section>
      <Section title={t('activity.log')}>
        <div className="panel divided">
          <NumberSetting
            label={t('settings.logDays')}
            hint={t('settings.logHint')}
            value={settings.logDays}
            min={1}
            max={tenYears}
            onChange={(logDays) => update({ logDays })}
          />
        </div>
      </Section>
      <p className="soft small">{t('settings.about', { version })}</p>
    </Page>
  );
}
