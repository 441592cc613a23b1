//! The servers that a host's config has, and that no tap has seen yet.

use askama::Template;
use didcall_direct::{Member, Roster, machine};
use didcall_i18n::Text;

use super::check;
use crate::board::Board;
use crate::html::Html;
use crate::pen::Pen;
use crate::views::server_names;

#[derive(Template)]
#[template(path = "actions/configured.html")]
struct Configured<'c> {
    pen: &'c Pen<'c>,
    members: Vec<Member>,
    problems: Vec<Text>,
}

/// Nothing in a report, since that is not about the machine that it is read on.
pub fn configured(pen: &Pen<'_>, board: &Board<'_>) -> Html {
    let Some(machine) = machine().ok().filter(|_| pen.is_live()) else { return Html::default() };
    let Roster { mut members, problems } = Roster::read(None, &machine);
    let seen = server_names(board);
    members.retain(|member| !seen.contains(&member.name.as_str()));
    Html::of(&Configured { pen, members, problems })
}
