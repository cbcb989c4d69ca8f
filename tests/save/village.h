// A small game that has every kind of state.
#ifndef TERN_TESTS_SAVE_VILLAGE_H
#define TERN_TESTS_SAVE_VILLAGE_H

#include <tern/save.h>

TERN_ENUM(Trade, TRADE_FARMER, TRADE_SMITH, (TRADE_BARD, 7));
TERN_STRUCT(Debt, (TernEntity, to), (int, coins), list(int16_t, days));
#define TERN_DEFAULTS_Villager (.luck = 0.5)
TERN_COMPONENT(Villager, (TernString, name), (Trade, trade), (double, luck), (TernEntity, friend), list(Debt, debts),
               (char, motto, 8), (bool, awake));
TERN_COMPONENT(Cart, aligned(64, float, load, 3));
TERN_COMPONENT(Purse, (int, coins));
TERN_TAG(Ill);
TERN_RESOURCE(Ledger, (uint64_t, gossip), (uint32_t, births), (uint32_t, changes), (uint32_t, losses));
TERN_RESOURCE(Feast, (int, guests));
TERN_EVENT(Rumour, (TernEntity, about), (TernString, words));

// It begins in the scenario "spring". In "winter" a further system runs, with a local. The state outside the world is
// at `well`, which must outlive the app.
TernApp *village_create(TernAppDesc desc, uint64_t *well);

#endif
