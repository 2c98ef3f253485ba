import { getPublicSuffix } from "tldts";

// Where anyone can open an account, or publish under the same name. The public suffix list adds the hosting services.
const SHARED = new Set(
  `gmail.com googlemail.com outlook.com hotmail.com live.com yahoo.com icloud.com me.com aol.com proton.me protonmail.com
  gmx.com gmx.de gmx.net web.de mail.com mail.ru yandex.com yandex.ru zoho.com fastmail.com qq.com 163.com
  github.com githubusercontent.com gitlab.com bitbucket.org google.com googleapis.com googleusercontent.com forms.gle
  amazonaws.com windows.net azure.com sharepoint.com office.com dropbox.com box.com notion.so atlassian.net zendesk.com
  slack.com discord.com t.me telegram.org x.com twitter.com facebook.com reddit.com medium.com substack.com wordpress.com
  pastebin.com imgur.com youtube.com huggingface.co npmjs.com bit.ly t.co tinyurl.com webhook.site zapier.com`.split(
    /\s+/,
  ),
);
const SHARED_SUBDOMAIN = /^(?:www|gist|raw|api|docs|drive|sites|script|storage|hooks|s3|blob\.core|forms|cdn)\./;

/** Whether strangers can own names or paths directly under this host. */
export function isSharedHost(host: string): boolean {
  const isSuffix = getPublicSuffix(`x.${host}`, { allowPrivateDomains: true }) === host;
  return isSuffix || SHARED.has(host) || SHARED.has(host.replace(SHARED_SUBDOMAIN, ""));
}
