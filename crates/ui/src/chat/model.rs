//! The choice of a model. The page learns only whether a key is set, and can name no address for one to go to.

use askama::Template;
use didcall_chat::Resumption;
use didcall_i18n::Text;
use didcall_models::{Choice, Model, PROVIDERS, Provider};
use url::Url;

use super::WORDS;
use crate::actions::Input;
use crate::html::Html;
use crate::pen::Pen;

const PROVIDER: &str = "provider";
const MODEL: &str = "model";
/// Stands for the address or the API that `didcall ui` was given.
const GIVEN: &str = "given";

/// What the form holds.
pub struct Pick {
    provider: String,
    model: String,
}

#[derive(Template)]
#[template(path = "chat/picker.html")]
struct Picker<'p> {
    pen: &'p Pen<'p>,
    pick: &'p Pick,
    /// Each id, and its label.
    providers: Vec<(&'static str, String)>,
}

impl Pick {
    pub fn typed(input: &Input) -> Option<Self> {
        Some(Self { provider: input.get(PROVIDER)?.into(), model: input.get(MODEL)?.trim().into() })
    }

    /// What `usual` leaves open comes from the recorded conversation, or else from which key is set.
    pub fn of(usual: &Choice, recorded: Option<&Resumption>) -> Self {
        let origin = |url: &str| Url::parse(url).ok().map(|url| url.origin());
        let asked = recorded.and_then(|recorded| origin(recorded.upstream.as_deref()?));
        let named =
            PROVIDERS.iter().find(|it| usual.provider.as_ref().is_some_and(|id| id.eq_ignore_ascii_case(it.id)));
        let provider = named
            .or_else(|| PROVIDERS.iter().find(|it| origin(it.base_url) == asked))
            .or_else(|| PROVIDERS.iter().find(|it| it.has_key()));
        let provider = if is_own_kind(usual) { GIVEN } else { provider.map_or("", |it| it.id) };
        let model = usual.model.clone().or_else(|| Some(recorded?.model.clone()));
        Self { provider: provider.into(), model: model.unwrap_or_default() }
    }

    pub fn html(&self, pen: &Pen<'_>, given: &Choice) -> Html {
        let label = |it: &Provider| match (it.has_key(), it.is_local) {
            (false, true) => it.name.to_owned(),
            (has_key, _) => {
                pen.own(&WORDS.text(if has_key { "key-set" } else { "key-unset" }).with("provider", it.name))
            }
        };
        let parts = [&given.provider, &given.base_url, &given.api].into_iter().flatten().map(|part| pen.name(part));
        let own = is_own_kind(given).then(|| (GIVEN, parts.collect::<Vec<_>>().join(" · ")));
        let providers = own.into_iter().chain(PROVIDERS.iter().map(|it| (it.id, label(it)))).collect();
        Html::of(&Picker { pen, pick: self, providers })
    }
}

/// Whether it says more than the id of a provider would.
fn is_own_kind(choice: &Choice) -> bool {
    let is_listed = |id: &String| PROVIDERS.iter().any(|it| id.eq_ignore_ascii_case(it.id));
    choice.base_url.is_some() || choice.api.is_some() || !choice.provider.iter().all(is_listed)
}

/// The form's model, if it can be asked.
pub fn chosen(input: &Input, given: &Choice) -> Result<Choice, Text> {
    let Pick { provider, model } = Pick::typed(input).ok_or_else(|| WORDS.text("provider-unknown"))?;
    let choice = match provider.as_str() {
        GIVEN => Choice { model: Some(model), ..given.clone() },
        _ => Choice { provider: Some(provider), model: Some(model), ..Choice::default() },
    };
    Model::choose(&choice).map(|_| choice)
}
